import { useState, type FormEvent, type ReactNode } from 'react'
import { logIn } from '@/api/client'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import { ErrorNote } from '@/components/ui/state'
import { language, switchLanguage } from '@/lib/preferences'
import { t } from './words'

export function Login(): ReactNode {
  const [credential, setCredential] = useState('')
  const [error, setError] = useState<unknown>()
  const [busy, setBusy] = useState(false)

  function submit(event: FormEvent): void {
    event.preventDefault()
    setBusy(true)
    logIn(credential).catch(setError).finally(() => setBusy(false))
  }

  return (
    <main className="grid h-dvh place-items-center bg-surface p-6">
      <title>wb</title>
      <form onSubmit={submit} className="flex w-full max-w-xs flex-col gap-3">
        <img src="/icon.svg" alt="" className="size-10" />
        <h1 className="text-xl font-semibold tracking-tight">{t('login.title')}</h1>
        <p className="text-muted-foreground">
          {t('login.run')} <code className="rounded border bg-background px-1.5 py-0.5 font-mono text-xs whitespace-nowrap text-foreground">wb web</code>
        </p>
        {/* It has no name and is no password field, so that the browser neither submits nor offers to keep it. */}
        <Input autoFocus required aria-label={t('login.credential')} placeholder={t('login.credential')} autoCapitalize="off" spellCheck={false} value={credential} onChange={(event) => setCredential(event.target.value)} className={credential.length > 12 ? 'h-9 [-webkit-text-security:disc]' : 'h-9'} />
        <ErrorNote error={error} />
        <Button type="submit" variant="primary" size="lg" disabled={busy}>
          {t('login.submit')}
        </Button>
        <Button variant="ghost" className="self-center" onClick={switchLanguage}>
          {language.get() === 'en' ? '简体中文' : 'English'}
        </Button>
      </form>
    </main>
  )
}
