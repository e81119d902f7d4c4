<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';

  interface Props {
    width: number;
    height: number;
    /** Draws in CSS pixels on a cleared canvas, again whenever state that it reads changes. */
    draw: (context: CanvasRenderingContext2D, pixelRatio: number) => void;
  }

  const { width, height, draw }: Props = $props();

  function paint(canvas: HTMLCanvasElement) {
    const ratio = devicePixelRatio.current ?? 1;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    const context = canvas.getContext('2d');
    if (!context || across < 1 || down < 1) return;
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    draw(context, ratio);
  }
</script>

<canvas aria-hidden="true" style:width="{width}px" style:height="{height}px" {@attach paint}></canvas>

<style>
  canvas {
    display: block;
  }
</style>
