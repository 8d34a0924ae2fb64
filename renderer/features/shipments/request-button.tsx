import { Button } from '@mantine/core'
import { lazy, Suspense, useState } from 'react'
import { splitTubeId } from '../../../electron/domain/catalogue/codes.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'

const RequestDialog = lazy(() => import('./request-dialog.tsx'))

/** Asks for the samples of other people's tubes. Which of a sample's tubes goes is for its owner to choose. */
export function RequestButton({ tubes }: { tubes: readonly Tube[] }) {
  const [open, setOpen] = useState(false)
  if (!useCapability('shipments')) return null
  const samples = [...new Map(tubes.map((tube) => [tube.record_id, tube])).values()].map((tube) => ({
    id: tube.record_id,
    material_sample_id: splitTubeId(tube.code)?.sample ?? tube.code,
    scientific_name: tube.scientific_name,
  }))
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setOpen(true)}>
        Solicitar amostras
      </Button>
      <Suspense>{open && <RequestDialog samples={samples} onClose={() => setOpen(false)} />}</Suspense>
    </>
  )
}
