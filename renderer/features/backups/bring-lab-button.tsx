import { Button } from '@mantine/core'
import { useRestore } from './use-restore.tsx'

/** For a computer with no lab of its own yet. */
export function BringLabButton() {
  const restorer = useRestore()
  return (
    <Button variant="subtle" loading={restorer.busy} onClick={() => void restorer.bringLab()}>
      Trazer o laboratório de outro computador…
    </Button>
  )
}
