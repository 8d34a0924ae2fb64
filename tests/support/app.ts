import { test as base, expect } from '@playwright/test'
import { DesktopApp, type LaunchOptions } from './desktop-app.ts'
import { enterDesktopSession } from './desktop-session.ts'
import { startLabServer, type LabServer } from './lab-server.ts'
import { Network, NO_NAMESPACES, skipNamespaces } from './network.ts'

export { ADMIN, DesktopApp } from './desktop-app.ts'
export { expect }

interface Fixtures {
  /** Starts an app, which is closed and checked for problems after the test. */
  launch(options?: LaunchOptions): Promise<DesktopApp>
  /** An app at its first run. */
  app: DesktopApp
  /** An app on the embedded server, with `ADMIN` signed in. */
  adminApp: DesktopApp
  /** A separate server with no users. */
  labServer: LabServer
  /** A local network of its own, with no computers yet. */
  network: Network
}

export const test = base.extend<Fixtures, { desktop: undefined }>({
  desktop: [
    async ({}, use) => {
      const leave = process.platform === 'linux' ? await enterDesktopSession() : null
      await use(undefined)
      await leave?.()
    },
    { scope: 'worker', auto: true },
  ],

  async launch({}, use, testInfo) {
    const apps: DesktopApp[] = []
    await use((options) => {
      const app = new DesktopApp(options)
      apps.push(app)
      return app.launch()
    })
    for (const [index, app] of apps.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        const path = testInfo.outputPath(`failure-${index}.png`)
        await app.page?.screenshot({ path, timeout: 5000 }).catch(() => undefined)
        console.error(`Screenshot: ${path}\n${app.log().slice(-3000)}`)
      }
      await app.quit()
    }
    for (const app of apps) await app.dispose()
    expect(apps.flatMap((app) => app.problems)).toEqual([])
  },

  async labServer({}, use) {
    const server = await startLabServer()
    await use(server)
    await server.dispose()
  },

  async network({}, use, testInfo) {
    testInfo.skip(skipNamespaces(), NO_NAMESPACES)
    const network = new Network()
    await use(await network.start())
    network.dispose()
  },

  async app({ launch }, use) {
    await use(await launch())
  },

  async adminApp({ launch }, use) {
    const app = await launch()
    await app.setUpAdmin()
    await use(app)
  },
})

/** Scans the screen as it is now for accessibility: in the light theme, and for a release in the dark one too. */
export async function reviewInThemes(app: DesktopApp, name: string) {
  for (const colorScheme of test.info().project.name === 'release' ? ['dark', 'light'] : ['light']) {
    await app.page.emulateMedia({ colorScheme })
    await expect(app.page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme)
    await app.checkAccessibility()
    await app.screenshot(`${name}-${colorScheme}`)
  }
}
