// The configuration for `npm run build`, which writes the web app and its service worker to `dist`.
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

export default defineConfig({
  base: './',
  // docs/web-app.md says what sets these versions.
  build: { target: ['safari16.4', 'ios16.4', 'chrome111', 'firefox121'] },
  worker: { format: 'es' },
  plugins: [
    svelte({ configFile: false }),
    VitePWA({
      includeManifestIcons: false,
      workbox: {
        globPatterns: ['**/*.{html,js,css,wasm,svg,png}'],
        maximumFileSizeToCacheInBytes: 8 << 20,
        // Every route is after the # of the URL. Other pages and caches in the same folder belong to other sites.
        navigateFallback: null,
        cleanupOutdatedCaches: false,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
      manifest: {
        name: 'Yahtzee coach',
        short_name: 'Yahtzee',
        description: 'A score pad and an exact coach for Yahtzee',
        theme_color: '#14543f',
        background_color: '#f7f3ea',
        icons: [
          { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
          { src: 'icon.png', sizes: '512x512', type: 'image/png', purpose: 'any maskable' },
        ],
      },
    }),
  ],
});
