import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'

// `npx vite` passes these on with the browser's own Host, which the server checks against Origin.
const server = { target: process.env.WB_URL ?? 'http://127.0.0.1:8796', changeOrigin: false }

export default defineConfig({
  plugins: [react(), tailwindcss()],
  cacheDir: '.cache/vite',
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  server: { proxy: { '/api/v1': server, '/web': server } },
  build: {
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    emptyOutDir: true,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // scripts/size.mjs finds a page's script by its name.
        chunkFileNames: (chunk) => `assets/${/features\/(\w+)\/index/.exec(chunk.facadeModuleId ?? '')?.[1] ?? 'part'}-[hash].js`,
        // React changes seldom, so apart from the rest it stays cached, and is not committed again with each build.
        codeSplitting: { groups: [{ name: 'react', test: /node_modules\/(react|react-dom|scheduler)\// }] },
      },
    },
  },
})
