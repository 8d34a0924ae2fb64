import { MantineProvider } from '@mantine/core'
import { useColorScheme } from '@mantine/hooks'
import { ModalsProvider } from '@mantine/modals'
import { Notifications } from '@mantine/notifications'
import { QueryClientProvider } from '@tanstack/react-query'
import { createHashRouter, RouterProvider } from 'react-router-dom'
import { LockScreen } from '../features/session/lock-screen.tsx'
import { RouteGuard } from '../features/session/route-guard.tsx'
import { useAppStatePart } from '../ui/app-state.ts'
import { ConnectionGate } from './connection-gate.tsx'
import { CrashPage } from './crash-page.tsx'
import { declared } from './features.ts'
import { NotFoundPage } from './not-found-page.tsx'
import { queryClient } from './query-client.ts'
import { Shell } from './shell.tsx'
import { cssVariablesResolver, theme } from './theme.ts'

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
    children: [...declared('routes'), NOT_FOUND].map((route) => ({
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
        <RouterProvider router={router} />
        <LockScreen />
      </QueryClientProvider>
    </MantineProvider>
  )
}
