import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  base: './',
  // The content security policy allows no data: URLs, so every asset stays a file.
  build: { assetsInlineLimit: 0, target: ['chrome111', 'firefox115', 'safari16.4'] },
});
