import { Button, Paper } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { useQueries } from '@tanstack/react-query'
import { useState } from 'react'
import { counted } from '../../../electron/domain/counts.ts'
import { call } from '../../ui/call.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState } from '../../ui/states.tsx'
import { TubeActions } from './tube-actions.tsx'
import { type PiledTube, TubePile } from './tube-pile.tsx'

export default function BenchPage() {
  const [scanned, setScanned] = useState<PiledTube[]>([])
  // Each tube is read again after an action or an undo.
  const reads = useQueries({
    queries: scanned.map((tube) => ({
      queryKey: ['tubes.find', { code: tube.code }],
      queryFn: () => call('tubes.find', { code: tube.code }),
      initialData: [tube],
      staleTime: Infinity,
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
          <TubeActions
            tubes={tubes}
            label={tubes.length > 0 ? `Ações: ${counted(tubes.length, 'tubo')}` : 'Ações'}
          />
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
