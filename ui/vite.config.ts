import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';

// Svelte wraps a component that takes `--custom` properties in an element with a style attribute, which the content
// security policy blocks. base.css has the same rule.
const withoutInlineStyle: Plugin = {
  name: 'without-inline-style',
  renderChunk: (code) => code.replace(/<svelte-css-wrapper style=\\?"display: contents\\?">/g, '<svelte-css-wrapper>'),
};

export default defineConfig({
  plugins: [svelte(), withoutInlineStyle],
  base: './',
  // The content security policy allows no data: URLs, so every asset stays a file.
  build: { assetsInlineLimit: 0, target: ['chrome111', 'firefox115', 'safari16.4'] },
});
