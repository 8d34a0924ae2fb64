import { Alert, Button, Checkbox, Group, NativeSelect, Paper, Table } from '@mantine/core'
import { IconPlus, IconTestPipe } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { Link, useSearchParams } from 'react-router-dom'
import { type Pool, POOL_FILTERS, poolQuerySchema } from '../../../electron/domain/pools/schemas.ts'
import { counted } from '../../ui/format.ts'
import { ListSearch, ListTable, useListSearch } from '../../ui/list-search.tsx'
import { Page } from '../../ui/page.tsx'
import { NEW_POOLS } from '../../ui/pool-links.ts'
import { RunTabs } from '../../ui/run-tabs.tsx'
import { SelectionToolbar } from '../../ui/selection-toolbar.tsx'
import { useCall } from '../../ui/use-call.ts'
import { PlateButton, POOL_HEAD, PoolCells, PoolLabelsButton, PoolTests, RetestButton } from './parts.tsx'

const PAGE_SIZE = 50
const FILTERS = Object.entries({ '': 'Todos', ...POOL_FILTERS }).map(([value, label]) => ({ value, label }))

/** A plate of 384 wells cannot take the tubes of more than 192 pools. */
function Waiting() {
  const { data } = useCall('pools.list', { state: 'waiting', page_size: 192 }, { gcTime: 0 })
  if (!data?.count) return null
  return (
    <Alert color="grape" p="xs">
      <Group justify="space-between" gap="xs">
        {counted(data.count, 'pool positivo tem', 'pools positivos têm')} tubos que aguardam reteste.
        <RetestButton size="xs" pools={data.results.toReversed()} />
      </Group>
    </Alert>
  )
}

export default function PoolsPage() {
  const [params, setParams] = useSearchParams()
  const state = poolQuerySchema.shape.state.safeParse(params.get('situacao')).data
  const finder = useListSearch(PAGE_SIZE)
  const { search } = finder.query
  const [ticked, setTicked] = useState<Pool[]>([])
  const list = useCall(
    'pools.list',
    { state, ...finder.query },
    { placeholderData: keepPreviousData, gcTime: 0 },
  )
  const shown = list.data?.results ?? []
  const isTicked = (pool: Pool): boolean => ticked.some(({ uuid }) => uuid === pool.uuid)
  const tick = (pools: readonly Pool[], on: boolean): void =>
    setTicked([
      ...ticked.filter((each) => !pools.some(({ uuid }) => uuid === each.uuid)),
      ...(on ? pools : []),
    ])
  const chosen = ticked
    .map((pool) => shown.find(({ uuid }) => uuid === pool.uuid) ?? pool)
    .sort((a, b) => a.code.localeCompare(b.code))

  return (
    <Page
      title="Pools"
      actions={
        <>
          <RunTabs current="pools" />
          <Button leftSection={<IconPlus size={16} />} component={Link} to={NEW_POOLS}>
            Montar pools
          </Button>
        </>
      }
    >
      <Paper withBorder p="sm">
        <Group gap="xs" mb="xs">
          <ListSearch
            of={finder}
            w={360}
            aria-label="Buscar pool"
            placeholder="Código do pool, ou de um tubo dele"
          />
          <NativeSelect
            aria-label="Situação"
            data={FILTERS}
            value={state ?? ''}
            onChange={({ currentTarget: { value } }) => {
              setParams(value ? { situacao: value } : {})
              finder.setPage(1)
            }}
          />
          <Checkbox
            label="Marcar os desta página"
            disabled={shown.length === 0}
            checked={shown.length > 0 && shown.every(isTicked)}
            onChange={(event) => tick(shown, event.currentTarget.checked)}
          />
          <Group ml="auto">
            <Waiting />
          </Group>
        </Group>
        <ListTable
          of={finder}
          list={list}
          aria-label="Pools"
          head={[{ label: 'Marcar', w: 60 }, ...POOL_HEAD, 'Resultado']}
          empty={{
            icon: IconTestPipe,
            title: state || search ? 'Nenhum pool encontrado' : 'Nenhum pool ainda',
            description: 'Um pool junta vários tubos em um só teste. Aqui ficam os seus e os do seu grupo.',
          }}
        >
          {(pool) => (
            <Table.Tr key={pool.uuid}>
              <Table.Td>
                <Checkbox
                  size="xs"
                  aria-label={`Marcar ${pool.code}`}
                  checked={isTicked(pool)}
                  onChange={(event) => tick([pool], event.currentTarget.checked)}
                />
              </Table.Td>
              <PoolCells pool={pool} />
              <Table.Td>
                <PoolTests tests={pool.tests} />
              </Table.Td>
            </Table.Tr>
          )}
        </ListTable>
      </Paper>
      {chosen.length > 0 && (
        <SelectionToolbar
          count={chosen.length}
          elsewhere={chosen.length - shown.filter(isTicked).length}
          onClear={() => setTicked([])}
        >
          <PlateButton size="xs" pools={chosen} />
          <RetestButton size="xs" variant="default" pools={chosen} />
          <PoolLabelsButton size="xs" pools={chosen} />
        </SelectionToolbar>
      )}
    </Page>
  )
}
