import { Button, Modal, Stack, Text } from '@mantine/core'
import { useEffect, useState } from 'react'
import { useNavigate } from 'react-router-dom'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import DetailsDialog from '../records/details-dialog.tsx'
import { ScannedAliquot } from '../../ui/use-scan.ts'

export default function ScannedRecord({ tubes, onClose }: { tubes: Tube[]; onClose(): void }) {
  const navigate = useNavigate()
  const byRecord = [...Map.groupBy(tubes, (tube) => tube.record_id).values()]
  const [chosen, setChosen] = useState(byRecord.length === 1 ? byRecord[0] : undefined)
  const [opener] = useState(document.activeElement)
  useEffect(
    () => () => void (opener instanceof HTMLElement && opener.focus({ preventScroll: true })),
    [opener],
  )

  const [tube] = chosen ?? []
  if (!tube) {
    return (
      <Modal opened size="lg" title="Qual destes tubos?" onClose={onClose}>
        <Stack gap="xs">
          <Text size="sm">Mais de um registro usa este código de laboratório.</Text>
          {byRecord.map((group) => (
            <Button key={group[0]?.code} variant="default" justify="start" onClick={() => setChosen(group)}>
              {[group[0]?.code, group[0]?.scientific_name, group[0]?.material].join(' · ')}
            </Button>
          ))}
        </Stack>
      </Modal>
    )
  }

  function edit({ id }: ListedRecord): void {
    onClose()
    void navigate(`/registros?edit=${id}`)
  }
  return (
    <ScannedAliquot value={chosen?.length === 1 ? tube.id : null}>
      <DetailsDialog
        subject={{ kind: 'sample', id: tube.record_id }}
        listed={undefined}
        actions={{ edit }}
        onClose={onClose}
      />
    </ScannedAliquot>
  )
}
