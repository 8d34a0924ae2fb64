import { MantineProvider } from '@mantine/core'
import { useColorScheme } from '@mantine/hooks'
import { ModalsProvider } from '@mantine/modals'
import { Notifications } from '@mantine/notifications'
import { QueryClientProvider } from '@tanstack/react-query'
import { createHashRouter, RouterProvider } from 'react-router-dom'
import { ProxyQuestion } from '../features/proxy/proxy-question.tsx'
import { LockScreen } from '../features/session/lock-screen.tsx'
import { useAppStatePart } from '../ui/app-state.ts'
import { declared, type Feature } from '../ui/feature.ts'
import { Features } from '../ui/slot.tsx'
import { ConnectionGate } from './connection-gate.tsx'
import { CrashPage } from './crash-page.tsx'
import { NotFoundPage } from './not-found-page.tsx'
import { queryClient } from './query-client.ts'
import { RouteGuard } from './route-guard.tsx'
import { Shell } from './shell.tsx'
import { cssVariablesResolver, theme } from './theme.ts'

const features = Object.values(
  import.meta.glob<Feature>('../features/*/feature.{ts,tsx}', { eager: true, import: 'default' }),
)

const NOT_FOUND = {
  path: '*',
  title: 'Página não encontrada',
  access: 'public',
  component: NotFoundPage,
} as const

const router = createHashRouter([
  {
    element: (
      <ModalsProvider>
        <ConnectionGate>
          <Shell />
        </ConnectionGate>
      </ModalsProvider>
    ),
    errorElement: <CrashPage />,
    children: [...declared(features, 'routes'), NOT_FOUND].map((route) => ({
      path: route.path,
      element: <RouteGuard key={route.path} route={route} />,
      errorElement: <CrashPage />,
    })),
  },
])

window.bionabio.on('app.navigate', (path) => {
  if (!document.body.hasAttribute('data-locked')) void router.navigate(path)
})

export function App() {
  const colorScheme = useAppStatePart(({ settings }) => settings.colorScheme)
  const systemScheme = useColorScheme(undefined, { getInitialValueInEffect: false })
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariablesResolver}
      forceColorScheme={colorScheme === 'auto' ? systemScheme : colorScheme}
    >
      <QueryClientProvider client={queryClient}>
        <Notifications position="bottom-left" limit={4} zIndex={1000} />
        <Features value={features}>
          <RouterProvider router={router} />
        </Features>
        <LockScreen />
        <ProxyQuestion />
      </QueryClientProvider>
    </MantineProvider>
  )
}
