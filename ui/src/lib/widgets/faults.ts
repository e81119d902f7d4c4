/** Takes the user to a field of the open dialog that holds a fault, and tells whether there is one. */
export function focusFault(): boolean {
  const field = document.querySelector<HTMLElement>('dialog[open] [aria-invalid=true]');
  field?.focus();
  return !!field;
}
