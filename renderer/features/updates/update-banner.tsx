import { Button, Group } from '@mantine/core'
import { useState } from 'react'
import { Banner } from '../../ui/banner.tsx'
import { RestartButton } from './restart-button.tsx'
import { useUpdateState } from './use-update-state.ts'

export function UpdateBanner() {
  const update = useUpdateState()
  const [postponed, setPostponed] = useState(false)
  if (update?.status !== 'ready' || postponed) return null
  return (
    <Banner
      color="blue"
      action={
        <Group gap="xs" wrap="nowrap">
          <RestartButton busy={update.busy} />
          <Button size="compact-sm" variant="default" onClick={() => setPostponed(true)}>
            Depois
          </Button>
        </Group>
      }
    >
      A versão {update.version} está pronta para instalar.
      {update.busy.length > 0 && ` Antes de reiniciar, termine: ${update.busy.join(', ')}.`}
    </Banner>
  )
}
