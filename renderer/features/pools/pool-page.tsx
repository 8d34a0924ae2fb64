import { Anchor, Button, Group, Stack, Table, Text } from '@mantine/core'
import { Link, useNavigate, useParams } from 'react-router-dom'
import { joined } from '../../../electron/domain/animals/describe.ts'
import { formatDecimal } from '../../../electron/domain/catalogue/format-field.ts'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import type { PoolDetail } from '../../../electron/domain/pools/schemas.ts'
import { OUTCOMES } from '../../../electron/domain/records/status.ts'
import { animalLink } from '../../ui/animal-link.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { Page, Panel } from '../../ui/page.tsx'
import { POOLS } from '../../ui/pool-links.ts'
import { runLink } from '../../ui/run-links.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { WaitingBadge } from '../../ui/waiting-badge.tsx'
import { ResultBadge } from '../records/workflow.tsx'
import { PlateButton, PoolLabelsButton, PoolTests, RetestButton } from './parts.tsx'

type Member = PoolDetail['members'][number]

/** For each of the pool's tests, what is known of this tube's sample. */
function MemberTests({ pool, member }: { pool: PoolDetail; member: Member }) {
  if (member.in_bin) return 'Na lixeira'
  const lines = pool.tests.flatMap(({ pathogen, technique, waiting }) => {
    const own = member.tests.filter((test) => test.pathogen === pathogen && test.technique === technique)
    const result = OUTCOMES.find((outcome) => own.some((test) => test.result === outcome))
    const waits = waiting.includes(member.id)
    if (!waits && !result) return []
    const pooled = !waits && own.every((test) => test.result !== result || test.pool_code)
    return (
      <Group key={`${pathogen} ${technique}`} gap={6}>
        {waits ? <WaitingBadge /> : <ResultBadge result={result ?? null} />}
        <Text size="sm">
          <em>{pathogen}</em>
          {pooled && ' · em pool'}
        </Text>
      </Group>
    )
  })
  return lines.length > 0 ? <Stack gap={2}>{lines}</Stack> : '—'
}

function Results({ pool }: { pool: PoolDetail }) {
  const { technique: techniques } = useVocabularies()
  return (
    <Panel title="Resultados do pool">
      <PoolTests tests={pool.tests} />
      {pool.results.length > 0 && (
        <DataTable aria-label="Testes do pool" head={['Data', 'Patógeno', 'Resultado', 'Teste', 'Corrida']}>
          {pool.results.map(
            ({ uuid, event_date, pathogen, result, technique, gene, ct, reason, run, run_uuid }) => (
              <Table.Tr key={uuid}>
                <Table.Td>{formatDate(event_date ?? '—')}</Table.Td>
                <Table.Td fs="italic">{pathogen}</Table.Td>
                <Table.Td>
                  <ResultBadge result={result} />
                </Table.Td>
                <Table.Td>
                  {joined(
                    technique && termLabel(techniques, technique),
                    gene && `Gene ${gene}`,
                    ct !== null && `Ct ${formatDecimal(ct)}`,
                    reason,
                  )}
                </Table.Td>
                <Table.Td>
                  {(run_uuid ?? run) ? (
                    <Anchor component={Link} inherit to={runLink({ uuid: run_uuid, name: run })}>
                      {run ?? 'Abrir'}
                    </Anchor>
                  ) : (
                    '—'
                  )}
                </Table.Td>
              </Table.Tr>
            ),
          )}
        </DataTable>
      )}
    </Panel>
  )
}

function PoolView({ pool }: { pool: PoolDetail }) {
  const navigate = useNavigate()
  const remove = useAction('pools.remove', {
    invalidates: ['pools.list'],
    onSuccess: () => navigate(POOLS, { replace: true }),
  })
  async function askToRemove(): Promise<void> {
    const message = 'Os tubos continuam como estão, e o que foi retirado deles não volta.'
    if (await confirm({ title: 'Excluir o pool', message, confirmLabel: 'Excluir', danger: true }))
      remove.mutate({ code: pool.uuid })
  }
  const absent = pool.tube_count - pool.members.length
  return (
    <Page
      title={pool.code}
      description={joined(
        `${counted(pool.tube_count, 'tubo')} de ${counted(pool.animals, 'animal', 'animais')}`,
        pool.event_date && `montado em ${formatDate(pool.event_date)}`,
        pool.notes,
      )}
      actions={
        <>
          <Button variant="subtle" component={Link} to={POOLS}>
            Todos os pools
          </Button>
          {pool.results.length === 0 && (
            <Button variant="default" loading={remove.isPending} onClick={() => void askToRemove()}>
              Excluir
            </Button>
          )}
          <PoolLabelsButton pools={[pool]} />
          <PlateButton
            pools={[pool]}
            variant={pool.tests.some(({ retest }) => retest.length > 0) ? 'default' : 'filled'}
          />
          <RetestButton pools={[pool]} />
        </>
      }
    >
      <ErrorAlert error={remove.error} />
      <Results pool={pool} />
      <Panel
        title="Tubos"
        description={
          absent > 0 &&
          `${counted(absent, 'tubo do pool não veio', 'tubos do pool não vieram')} na importação.`
        }
      >
        <DataTable
          aria-label="Tubos do pool"
          head={['Tubo', 'Animal', 'Espécie', 'Material', 'Resultado da amostra']}
        >
          {pool.members.map((member) => (
            <Table.Tr key={member.id}>
              <Table.Td>
                <Anchor
                  component={Link}
                  inherit
                  to={animalLink(member.host_uuid, { sampleId: member.record_id })}
                >
                  {member.code}
                </Anchor>
              </Table.Td>
              <Table.Td>{member.host_code ?? '—'}</Table.Td>
              <Table.Td fs="italic">{member.scientific_name}</Table.Td>
              <Table.Td>{member.material}</Table.Td>
              <Table.Td>
                <MemberTests pool={pool} member={member} />
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Panel>
    </Page>
  )
}

export default function PoolPage() {
  const { code = '' } = useParams()
  return (
    <Loaded query={useCall('pools.read', { code }, { gcTime: 0 })} height={400}>
      {(pool) => <PoolView key={pool.uuid} pool={pool} />}
    </Loaded>
  )
}
