import { QueryClient } from '@tanstack/react-query'
import { onAppState } from '../ui/app-state.ts'

// The browser's idea of being online is irrelevant: the embedded server needs no network.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
})

onAppState(({ connection, session }, previous) => {
  const signedIn = session.user && !previous.session.user
  const moved = connection.status === 'starting' && previous.connection.status !== 'starting'
  const recovered = connection.status === 'ready' && previous.connection.status !== 'ready'
  if (signedIn || moved) queryClient.removeQueries({ type: 'inactive' })
  if (recovered) void queryClient.invalidateQueries({ predicate: (query) => query.state.status === 'error' })
})
