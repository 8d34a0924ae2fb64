import { Button, type ButtonProps } from '@mantine/core'
import { useState } from 'react'
import { useCapability } from '../app-state.ts'
import { notifySuccess } from '../notify.tsx'
import { useAction } from '../use-call.ts'
import { ChooseHostDialog } from './choose-host-dialog.tsx'
import { CORRECTED } from './outdated.ts'

interface SampleToMove {
  sampleId: number
  /** The host that it is under now. */
  hostId: number
}

function MoveSampleDialog({ sampleId, hostId, onClose }: SampleToMove & { onClose(): void }) {
  const move = useAction('corrections.move', {
    invalidates: CORRECTED,
    onSuccess() {
      notifySuccess('Amostra movida. As etiquetas continuam valendo.')
      onClose()
    },
  })
  return (
    <ChooseHostDialog
      title="Mover amostra"
      label="Animal de que a amostra foi colhida"
      submitLabel="Mover"
      except={hostId}
      action={move}
      onChoose={(host, reason) => move.mutate({ sample_id: sampleId, host: host.uuid, reason })}
      onClose={onClose}
    >
      A amostra vai com os seus tubos e testes, e mantém a data da coleta. Os códigos não mudam: as etiquetas
      já impressas continuam sendo lidas.
    </ChooseHostDialog>
  )
}

export function MoveSampleButton({ sampleId, hostId, ...button }: SampleToMove & ButtonProps) {
  const [opened, setOpened] = useState(false)
  if (!useCapability('changes')) return null
  return (
    <>
      <Button variant="default" size="xs" {...button} onClick={() => setOpened(true)}>
        Mover amostra
      </Button>
      {opened && <MoveSampleDialog sampleId={sampleId} hostId={hostId} onClose={() => setOpened(false)} />}
    </>
  )
}
