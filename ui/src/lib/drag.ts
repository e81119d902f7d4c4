export interface DragPoint {
  dx: number;
  dy: number;
  event: PointerEvent;
}

interface DragHandlers {
  move: (point: DragPoint) => void;
  end?: () => void;
  /** The pointer came up where it went down. */
  click?: () => void;
}

/** A hand that means to click still moves a little. */
const SLACK_PX = 3;

/** Follows the pointer from a `pointerdown` event until it is released, even outside the window. */
export function drag(start: PointerEvent, { move, end, click }: DragHandlers) {
  const element = start.currentTarget as HTMLElement;
  const listeners = new AbortController();
  const { signal } = listeners;
  let moved = false;

  function onmove(event: PointerEvent) {
    if (event.pointerId !== start.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (!moved && Math.hypot(dx, dy) <= SLACK_PX) return;
    // Capturing earlier would take clicks away from the element's children.
    if (!moved) element.setPointerCapture(start.pointerId);
    moved = true;
    move({ dx, dy, event });
  }

  function onrelease(event: PointerEvent) {
    if (event.pointerId !== start.pointerId) return;
    listeners.abort();
    if (moved) end?.();
    else if (event.type === 'pointerup') click?.();
  }

  addEventListener('pointermove', onmove, { signal });
  addEventListener('pointerup', onrelease, { signal });
  addEventListener('pointercancel', onrelease, { signal });
}
