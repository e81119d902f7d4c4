import { isDesktop } from '../../lib/backend';
import type { Feature } from '../../lib/feature';
import { followAddress } from './address.svelte';

export const link: Feature = { start: () => isDesktop || followAddress() };
