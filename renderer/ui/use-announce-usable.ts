import { useEffect } from 'react'

let announced = false

/** Logs, once for the page, that the component has been painted. The launch benchmark stops its clock on this line. */
export function useAnnounceUsable(): void {
  useEffect(() => {
    if (announced) return
    announced = true
    requestAnimationFrame(
      () => void scheduler.postTask(() => console.info('window usable'), { priority: 'user-blocking' }),
    )
  }, [])
}
