import { Alert, Button, Group, Paper, Table } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { Link, useLocation, useNavigate } from 'react-router-dom'
import { z } from 'zod'
import type { Pool } from '../../../electron/domain/pools/schemas.ts'
import { tubeSchema } from '../../../electron/domain/tubes/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { Page, Panel } from '../../ui/page.tsx'
import { NEW_POOLS, pickedForPoolsSchema, POOLS } from '../../ui/pool-links.ts'
import { EmptyState, Loaded, LoadingState } from '../../ui/states.tsx'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { type PiledTube, TubePile } from '../tubes/tube-pile.tsx'
import { PlateButton, POOL_HEAD, PoolCells, PoolLabelsButton } from './parts.tsx'
import { readPicked } from './picked-tubes.ts'
import { PoolForm } from './pool-form.tsx'

const pileSchema = z.array(tubeSchema.extend({ id: z.number() }))

interface Props {
  draft: Draft<PiledTube[]>
  picked: PiledTube[]
  missing: number
}

/** Tubes that went into pools leave the pile, so that the next pool can be scanned at once. */
function NewPools({ draft: { initial, save, discard }, picked, missing }: Props) {
  const navigate = useNavigate()
  const [tubes, setTubes] = useState(() => [
    ...new Map([...(initial ?? []), ...picked].map((tube) => [tube.id, tube])).values(),
  ])
  const [made, setMade] = useState<Pool[]>([])
  useEffect(() => (tubes.length > 0 ? save(tubes) : discard()), [tubes, save, discard])
  useUnsaved(tubes.length > 0)
  const resumed =
    made.length === 0 ? tubes.filter(({ id }) => initial?.some((tube) => tube.id === id)).length : 0

  function onMade(pools: Pool[], used: number[]): void {
    // A double click is answered twice, with the same pools.
    setMade((all) => [...new Map([...all, ...pools].map((pool) => [pool.uuid, pool])).values()])
    setTubes((all) => all.filter(({ id }) => !used.includes(id)))
    // Coming back to this page must not offer the same selection again.
    void navigate(NEW_POOLS, { replace: true })
  }

  return (
    <Page
      title="Montar pools"
      description={
        resumed > 0
          ? `A lista inclui ${counted(resumed, 'tubo')} da última vez em que você esteve aqui.`
          : 'Os tubos entram nos pools na ordem da leitura.'
      }
      actions={
        <>
          <Button variant="subtle" component={Link} to={POOLS}>
            Todos os pools
          </Button>
          <Button variant="default" disabled={tubes.length === 0} onClick={() => setTubes([])}>
            Limpar a lista
          </Button>
        </>
      }
    >
      {missing > 0 && made.length === 0 && (
        <Alert color="orange" p="xs">
          {counted(missing, 'item da seleção ficou', 'itens da seleção ficaram')} de fora, sem nenhum tubo seu
          disponível.
        </Alert>
      )}
      {made.length > 0 && (
        <Panel
          title={counted(made.length, 'pool criado', 'pools criados')}
          actions={
            <>
              <PoolLabelsButton pools={made} />
              <PlateButton pools={made} />
            </>
          }
        >
          <DataTable aria-label="Pools criados" head={[...POOL_HEAD, 'O que vai nele']}>
            {made.map((pool) => (
              <Table.Tr key={pool.uuid}>
                <PoolCells pool={pool} />
                <Table.Td fz="xs">
                  {pool.tubes.map((code) => (
                    <div key={code}>{code}</div>
                  ))}
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        </Panel>
      )}
      <Group align="flex-start" gap="sm">
        <Paper withBorder p="sm" flex="3 1 760px" miw={0}>
          <TubePile tubes={tubes} onChange={setTubes} />
          {tubes.length === 0 && (
            <EmptyState
              icon={IconScan}
              title="Leia os tubos"
              description="Ou marque-os na lista de tubos ou de registros, e escolha Montar pools."
            />
          )}
        </Paper>
        <Paper withBorder p="sm" flex="1 1 430px" miw={0}>
          <PoolForm tubes={tubes.map(({ id }) => id)} onMade={onMade} />
        </Paper>
      </Group>
    </Page>
  )
}

export default function NewPoolsPage() {
  const draft = useDraft('pools.new', pileSchema)
  const [selection] = useState(pickedForPoolsSchema.safeParse(useLocation().state).data ?? {})
  const picked = useQuery({
    queryKey: ['picked for pools', selection],
    queryFn: () => readPicked(selection),
    gcTime: 0,
    staleTime: Infinity,
  })
  if (!draft.ready) return <LoadingState />
  return <Loaded query={picked}>{(found) => <NewPools draft={draft} {...found} />}</Loaded>
}
