import { QueryClientProvider } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { loginSecret } from '@/api/client'
import { queryClient } from '@/api/queries'
import { applyPreferences, language } from '@/lib/preferences'
import { useStore } from '@/lib/store'
import { Login } from '@/shell/login'
import { Shell } from '@/shell/shell'
import './theme.css'

function App(): ReactNode {
  const secret = useStore(loginSecret)
  const words = useStore(language)
  return <QueryClientProvider client={queryClient}>{secret ? <Shell key={words + secret} secret={secret} /> : <Login key={words} />}</QueryClientProvider>
}

applyPreferences()
loginSecret.subscribe(() => queryClient.clear())
createRoot(document.getElementById('root')!).render(<App />)
