// Paints the timeline's surface, off the page's thread. It answers each scene when it has painted it.

import fontUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import { Unpacker, type Parcel } from './scene';
import { paintScene } from './scene-paint';

const font = new FontFace('Inter', `url(${fontUrl})`, { weight: '100 900' });
(self as unknown as { fonts: FontFaceSet }).fonts.add(font);
// Labels can do with another font.
const fontLoaded = font.load().catch(() => undefined);

const unpacker = new Unpacker();
let context: OffscreenCanvasRenderingContext2D | null = null;

onmessage = async ({ data }: MessageEvent<OffscreenCanvas | Parcel>) => {
  await fontLoaded;
  if (data instanceof OffscreenCanvas) {
    // The hint keeps the canvas in main memory, where its pixels are made.
    context = data.getContext('2d', { alpha: false, willReadFrequently: true });
    return;
  }
  try {
    if (!context) throw new Error('The browser gave no canvas to draw on.');
    paintScene(context, unpacker.unpack(data));
    postMessage(null);
  } catch (error) {
    postMessage(String(error));
  }
};
