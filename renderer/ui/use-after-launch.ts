import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'

const POLL_MS = 100
const LONGEST_WAIT_MS = 2000

/** False until the page's first reads are answered. What can wait for them should, since calls take turns at a launch. */
export function useAfterLaunch(): boolean {
  const client = useQueryClient()
  const [after, setAfter] = useState(() => performance.now() > LONGEST_WAIT_MS)
  useEffect(() => {
    if (after) return
    const timer = setInterval(() => {
      if (client.isFetching() === 0 || performance.now() > LONGEST_WAIT_MS) setAfter(true)
    }, POLL_MS)
    return () => clearInterval(timer)
  }, [after, client])
  return after
}
