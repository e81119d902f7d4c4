import { persisted } from './settings.svelte';

/** The frame rate that the user aims at. */
export const frameBudget = persisted('frame-budget', { fps: 60 });

export const frameBudgetNs = () => 1e9 / Math.max(1, frameBudget.fps);
