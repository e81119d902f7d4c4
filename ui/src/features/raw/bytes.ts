import type { RawField } from '../../lib/backend';

export function holdsByte({ offset, size, top_byte_offset }: RawField, byte: number): boolean {
  return (byte >= offset && byte < offset + size) || byte === top_byte_offset;
}
