import { Anchor, Button, type ButtonProps, Group, Menu, Stack, Table, Text } from '@mantine/core'
import { IconChevronDown, IconTag } from '@tabler/icons-react'
import { type ReactNode, Suspense, useState } from 'react'
import { Link } from 'react-router-dom'
import { joined } from '../../../electron/domain/animals/describe.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { retestPlates } from '../../../electron/domain/pools/retest.ts'
import { type Pool, poolLink, type PoolTest } from '../../../electron/domain/pools/schemas.ts'
import { counted } from '../../ui/format.ts'
import { NEW_RUN, withTubes } from '../../ui/run-links.tsx'
import { LabelDialog } from '../labels/labels-button.tsx'
import { ResultBadge } from '../records/workflow.tsx'

/** The cached reads that a change to a pool outdates. */
export const POOL_READS = ['pools.', 'tubes.', 'records.', 'aliquots.']

const RESULTS = {
  negative: 'negativo',
  inconclusive: 'inconclusivo',
  unresolved: 'positivo',
  resolved: 'positivo',
}

function outlook({ state, waiting }: PoolTest): string | null {
  if (state === 'resolved') return 'resolvido'
  if (state !== 'unresolved') return null
  return waiting.length > 0
    ? `${counted(waiting.length, 'tubo aguarda', 'tubos aguardam')} reteste`
    : 'não resolvido: nenhum reteste deu positivo'
}

export function PoolTests({ tests }: Pick<Pool, 'tests'>) {
  if (tests.length === 0)
    return (
      <Text size="sm" c="dimmed">
        Sem resultado
      </Text>
    )
  return (
    <Stack gap={2}>
      {tests.map((test) => (
        <Group key={`${test.pathogen} ${test.technique}`} gap={6}>
          <ResultBadge result={RESULTS[test.state]} />
          <Text size="sm">
            <em>{test.pathogen}</em>
            {outlook(test) && ` · ${outlook(test)}`}
          </Text>
        </Group>
      ))}
    </Stack>
  )
}

export const POOL_HEAD = ['Pool', 'Data', 'Tubos', 'Animais', 'Espécie', 'Material']

export function PoolCells({ pool }: { pool: Pool }) {
  return (
    <>
      <Table.Td>
        <Anchor component={Link} inherit to={poolLink(pool.code)}>
          {pool.code}
        </Anchor>
      </Table.Td>
      <Table.Td>{formatDate(pool.event_date ?? '—')}</Table.Td>
      <Table.Td>{pool.tube_count}</Table.Td>
      <Table.Td>{pool.animals}</Table.Td>
      <Table.Td>{pool.species ? <em>{pool.species}</em> : 'Várias'}</Table.Td>
      <Table.Td>{pool.material ?? 'Vários'}</Table.Td>
    </>
  )
}

type Props = { pools: readonly Pool[] } & ButtonProps

export function PoolLabelsButton({ pools, ...button }: Props) {
  const [printed, setPrinted] = useState<Pool[] | null>(null)
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconTag size={16} />}
        onClick={() => setPrinted([...pools])}
        {...button}
      >
        {pools.length === 1 ? 'Etiqueta' : 'Etiquetas'}
      </Button>
      <Suspense>
        {printed && <LabelDialog source={{ pools: printed }} onClose={() => setPrinted(null)} />}
      </Suspense>
    </>
  )
}

export function PlateButton({ pools, ...button }: Props) {
  const subjects = pools.map(({ uuid }) => ({ kind: 'pool', uuid }))
  return (
    <Button component={Link} to={NEW_RUN} state={{ subjects }} {...button}>
      Pôr em uma placa
    </Button>
  )
}

/** Lays out on a new plate the tubes that wait in these pools, and asks which where they wait for several assays. */
export function RetestButton({ pools, ...button }: Props): ReactNode {
  const plates = retestPlates(pools).map(({ assay, tubes, ...plate }) => ({
    ...plate,
    size: counted(tubes.length, 'tubo'),
    assay: assay?.name,
    state: { ...withTubes(tubes.map((id) => ({ id }))), assay: assay?.uuid },
  }))
  const [first, second] = plates
  if (!first) return null
  if (!second)
    return (
      <Button component={Link} to={NEW_RUN} state={first.state} {...button}>
        Retestar {first.size}
      </Button>
    )
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button rightSection={<IconChevronDown size={14} />} {...button}>
          Retestar
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {plates.map(({ key, pathogens, size, assay, state }) => (
          <Menu.Item key={key} component={Link} to={NEW_RUN} state={state}>
            <em>{pathogens.join(', ')}</em> · {joined(size, assay)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
