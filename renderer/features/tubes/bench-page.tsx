import { Button, Paper } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { useQueries } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { z } from 'zod'
import { counted } from '../../../electron/domain/counts.ts'
import { tubeSchema } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, LoadingState } from '../../ui/states.tsx'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { TubeActions } from './tube-actions.tsx'
import { type PiledTube, TubePile } from './tube-pile.tsx'
import { OnTubesHandled } from './use-tube-action.tsx'

const pileSchema = z.array(tubeSchema.extend({ id: z.number() }))

/** The scans are a draft until something is done with them. A finished pile must not join tomorrow's. */
function Bench({ draft: { initial, save, discard } }: { draft: Draft<PiledTube[]> }) {
  const [scanned, setScanned] = useState(initial ?? [])
  useEffect(() => (scanned.length > 0 ? save(scanned) : discard()), [scanned, save, discard])
  useUnsaved(scanned.length > 0)
  // Each tube is read again after an action or an undo.
  const reads = useQueries({
    queries: scanned.map((tube) => ({
      queryKey: ['tubes.find', { code: tube.code }],
      queryFn: () => call('tubes.find', { code: tube.code }),
      initialData: [tube],
      staleTime: Infinity,
      refetchOnMount: initial?.includes(tube) ? ('always' as const) : false,
      gcTime: 0,
    })),
  })
  const tubes = scanned.map((tube, index) => ({ ...tube, ...reads[index]?.data?.[0], id: tube.id }))
  return (
    <Page
      title="Bancada"
      description="Leia os tubos em que vai trabalhar e faça uma só ação em todos, na ordem da leitura."
      actions={
        <>
          <Button variant="default" disabled={tubes.length === 0} onClick={() => setScanned([])}>
            Limpar a lista
          </Button>
          <OnTubesHandled value={discard}>
            <TubeActions
              tubes={tubes}
              label={tubes.length > 0 ? `Ações: ${counted(tubes.length, 'tubo')}` : 'Ações'}
            />
          </OnTubesHandled>
        </>
      }
    >
      <Paper withBorder p="sm">
        <TubePile tubes={tubes} onChange={setScanned} />
        {tubes.length === 0 && (
          <EmptyState
            icon={IconScan}
            title="Nenhum tubo lido"
            description="Depois de ler, use Ações para retirar, derivar, guardar, enviar ou descartar."
          />
        )}
      </Paper>
    </Page>
  )
}

export default function BenchPage() {
  const draft = useDraft('tubes.bench', pileSchema)
  return draft.ready ? <Bench draft={draft} /> : <LoadingState />
}
