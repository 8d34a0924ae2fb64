import './app/configure-zod.ts'
import '@fontsource-variable/inter/wght.css'
import '@mantine/core/styles.css'
import '@mantine/notifications/styles.css'
import './app/global.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/app.tsx'
import { reportFault } from './app/report-fault.ts'
import { shieldLockedPage } from './features/session/lock-shield.ts'
import { reportCopies } from './features/session/report-copies.ts'
import { loadAppState, onAppState } from './ui/app-state.ts'

window.addEventListener('error', (event) => reportFault(event.error))
window.addEventListener('unhandledrejection', (event) => reportFault(event.reason))

async function start(container: HTMLElement): Promise<void> {
  // Without the font the page would be laid out twice, after a search for one to stand in.
  await Promise.all([loadAppState(), document.fonts.load("1em 'Inter Variable'").catch(() => undefined)])
  shieldLockedPage()
  reportCopies()
  const root = createRoot(container)
  root.render(<App />)

  // When a person leaves, a fresh page is the one sure way to drop every cache, form and message of theirs.
  onAppState((state, previous) => {
    if (!previous.session.user || state.session.user) return
    root.unmount()
    localStorage.clear()
    sessionStorage.clear()
    history.replaceState(null, '', '#/login')
    location.reload()
  })
}

const container = document.getElementById('root')
if (container) void start(container)
