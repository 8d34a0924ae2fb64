import { readFile } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { app, protocol, session, type Session } from 'electron'
import { log } from './log.ts'
import { builtFile } from './paths.ts'
import { SCHEME } from './scheme.ts'

const DEV_SERVER = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

export const APP_ORIGIN = DEV_SERVER ?? `${SCHEME}://app`

// Mantine writes style elements and attributes, so styles alone may be inline.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
}

export function isAppUrl(url: string): boolean {
  return url.startsWith(`${APP_ORIGIN}/`)
}

async function serve(request: Request): Promise<Response> {
  const root = builtFile('renderer')
  const { host, pathname } = new URL(request.url)
  const path = join(root, pathname === '/' ? 'index.html' : pathname)
  const content = host === 'app' && path.startsWith(root + sep) && (await readFile(path).catch(() => null))
  if (!content) return new Response(null, { status: 404 })
  return new Response(content, {
    headers: {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  })
}

/** Every session would download a dictionary as it is created, even one that shows no page. */
function disableSpellChecker(created: Session): void {
  created.setSpellCheckerEnabled(false)
  created.setSpellCheckerLanguages([])
}

/** Serves the interface, and shuts every page off from the network, the disk and the devices. */
export function confinePages(): void {
  protocol.handle(SCHEME, serve)

  const pages = session.defaultSession
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write'
  pages.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
  pages.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  disableSpellChecker(pages)
  app.on('session-created', disableSpellChecker)
  pages.on('will-download', (event) => event.preventDefault())

  const devHost = DEV_SERVER && new URL(DEV_SERVER).host
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*']
  pages.webRequest.onBeforeRequest({ urls }, ({ url }, answer) => {
    const { host, protocol: scheme } = new URL(url)
    const cancel = host !== devHost
    if (cancel) log.warn(`Blocked a request from a page to ${scheme}//${host}`)
    answer({ cancel })
  })

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.on('will-navigate', (event) => {
      const isReload = event.url.split('#')[0] === `${APP_ORIGIN}/`
      if (!isReload) event.preventDefault()
    })
  })
}
