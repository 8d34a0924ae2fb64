import { Button } from '@mantine/core'
import { useState } from 'react'
import { Link, useNavigate, useSearchParams } from 'react-router-dom'
import {
  type CorrectionQuery,
  correctionQuerySchema,
} from '../../../electron/domain/corrections/endpoints.ts'
import { PLURALS } from '../../ui/corrections/correct-menu.tsx'
import { typedCellSchema } from '../../ui/grid/model.ts'
import { useLists } from '../../ui/grid/use-lists.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorState, Loaded, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { CorrectionGrid } from './correction-grid.tsx'
import { type Edits, editsSchema, withCell } from './correction.ts'

function Rows({ query }: { query: CorrectionQuery }) {
  const lists = useLists()
  // The rows must not change under the person's hands: the versions that were read guard the save.
  const found = useCall('corrections.rows', query, { gcTime: 0, staleTime: 'static' })
  const draft = useDraft(`correction:${query.entity}`, editsSchema)
  const cell = useDraft(`correction:${query.entity}:cell`, typedCellSchema)
  const [typed, setTyped] = useState<Edits | null>(null)
  if (!lists || !draft.ready || !cell.ready) return <LoadingState height={300} />
  if (found.isError) return <ErrorState error={found.error} onRetry={found.refetch} />
  const resumed = typed ?? withCell(draft.initial ?? {}, cell.initial)

  /** What was typed in the rows of another filter stays in the draft until they are opened again. */
  function keep(edits: Edits) {
    const all = { ...resumed }
    if (Object.keys(all).length > 0) for (const { uuid } of found.data?.results ?? []) delete all[uuid]
    Object.assign(all, edits)
    setTyped(all)
    if (Object.keys(all).length > 0) draft.save(all)
    else draft.discard()
    cell.discard()
  }

  return (
    <Loaded query={found} height={300}>
      {(rows) =>
        rows.results.length === 0 ? (
          <EmptyState
            title="Nada para corrigir"
            description="Só entram na grade os seus registros e os dos seus grupos."
          />
        ) : (
          <CorrectionGrid
            key={found.dataUpdatedAt}
            entity={query.entity}
            found={rows}
            lists={lists}
            resumed={resumed}
            onEdit={keep}
            onTyping={(next) => (next ? cell.save(next) : cell.discard())}
            onReload={() => void found.refetch()}
          />
        )
      }
    </Loaded>
  )
}

export default function CorrectionPage() {
  const [params] = useSearchParams()
  const navigate = useNavigate()
  const { data: query } = correctionQuerySchema.safeParse(Object.fromEntries(params))
  return (
    <Page
      title={`Corrigir ${query ? PLURALS[query.entity].toLowerCase() : 'em grade'}`}
      actions={
        <>
          <Button variant="default" component={Link} to="/atividade">
            Atividade
          </Button>
          <Button variant="default" onClick={() => void navigate(-1)}>
            Voltar
          </Button>
        </>
      }
    >
      {query ? (
        <Rows key={params.toString()} query={query} />
      ) : (
        <EmptyState
          title="Escolha o que corrigir"
          description="Na lista de registros, filtre ou selecione, e use Corrigir."
        />
      )}
    </Page>
  )
}
