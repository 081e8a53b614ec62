import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { sections, type Page } from './tabs'
import { t } from './words'

/** The switch among a tab's pages, with its keys. The palette reaches every one of them from anywhere. */
export function Sections({ page, location }: { page: Page | undefined; location: string }): ReactNode {
  const siblings = page?.section ? sections.filter(({ tab }) => tab === page.tab) : []
  const at = siblings.findIndex(({ name }) => name === page?.section)
  const step = (by: number) => (): void => navigate(siblings.at((at + by) % siblings.length)?.path ?? '/')
  useActions(
    [
      at >= 0 && { key: '[', label: t('section.previous'), quiet: true, run: step(-1) },
      at >= 0 && { key: ']', label: t('section.next'), quiet: true, run: step(1) },
      ...sections.map(({ name, tab, path }) => path !== `/${tab}` && { label: t('palette.go', t(`section.${name}`)), run: () => navigate(path) }),
      { label: t('palette.go', t('cost.title')), run: () => navigate('/usage') },
    ],
    'shell',
  )
  if (at < 0) return null
  // A phone needs the room for an open item.
  return (
    <nav aria-label={t('shell.pages')} className={cn('flex h-9 shrink-0 gap-5 border-b px-4', location !== siblings[at]?.path && 'max-md:hidden')}>
      {siblings.map(({ name, path }, index) => (
        <Link
          key={name} href={path} aria-current={index === at ? 'page' : undefined} onMouseDown={(event) => event.preventDefault()}
          className="-mb-px flex items-center border-b-2 border-transparent pt-0.5 font-medium text-muted-foreground hover:text-foreground aria-[current]:border-foreground aria-[current]:text-foreground"
        >
          {t(`section.${name}`)}
        </Link>
      ))}
    </nav>
  )
}
