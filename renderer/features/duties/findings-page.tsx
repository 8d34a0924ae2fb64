import { Anchor, Button, Group, Paper, Table, Text } from '@mantine/core'
import { IconAlertHexagon } from '@tabler/icons-react'
import { useState } from 'react'
import { Link, Navigate, useSearchParams } from 'react-router-dom'
import {
  describeSettlement,
  type Finding,
  FINDING_STATES,
  findingLink,
  FINDINGS_PAGE,
  noticeLink,
} from '../../../electron/domain/duties/findings.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { useAppStatePart } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted, formatInstant } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { allPages, SaveSheetButton } from '../documents/save-sheet-button.tsx'
import { FindingBadge, FindingButtons } from './finding-parts.tsx'
import { SettleDialog, type Settling } from './settle-dialog.tsx'

const PAGE_SIZE = 50
const HEAD = ['Animal e amostra, ou pool', 'Positivo para', 'Teste', 'Aviso', 'Situação', 'Ações']

interface Choosing {
  onChoose(settling: Settling): void
}

function FindingRow({ finding, onChoose }: Choosing & { finding: Finding }) {
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component={Link} inherit to={findingLink(finding.uuid)}>
          {finding.subject}
        </Anchor>
      </Table.Td>
      <Table.Td fs="italic">{finding.pathogen}</Table.Td>
      <Table.Td>{formatDate(finding.event_date ?? '—')}</Table.Td>
      <Table.Td>
        <Anchor component={Link} inherit to={noticeLink(finding.notice_uuid)}>
          {formatInstant(finding.created_at)}
        </Anchor>
      </Table.Td>
      <Table.Td maw={300}>
        <FindingBadge finding={finding} />
        <Text size="xs" c="dimmed">
          {describeSettlement(finding)}
        </Text>
      </Table.Td>
      <Table.Td>
        <Group gap={6} wrap="nowrap">
          <FindingButtons finding={finding} size="xs" onChoose={onChoose} />
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

/** For an import of old results, or a run, that is settled in one go. */
function NoticeButtons({ notice, onChoose }: Choosing & { notice: string }) {
  const count =
    useCall('findings.list', { notice, state: 'open', page_size: 1 }, { gcTime: 0 }).data?.count ?? 0
  const all = { of: { notice }, about: `${counted(count, 'achado')} a notificar, deste aviso` }
  return (
    <>
      <Button variant="default" component={Link} to={FINDINGS_PAGE}>
        Todos os achados
      </Button>
      <Button
        variant="default"
        disabled={count === 0}
        onClick={() => onChoose({ ...all, action: 'dismiss' })}
      >
        Dispensar todos
      </Button>
      <Button disabled={count === 0} onClick={() => onChoose({ ...all, action: 'notify' })}>
        Registrar notificação de todos
      </Button>
    </>
  )
}

async function findingsTable() {
  const findings = await allPages((page) => call('findings.list', page))
  return {
    caption: 'Achados notificáveis',
    head: [
      ...HEAD.slice(0, -1),
      'Notificação',
      'Quem foi notificado',
      'Protocolo',
      'Observações',
      'Registrado por',
    ],
    rows: findings.map((finding) => [
      finding.subject,
      finding.pathogen,
      finding.event_date && formatDate(finding.event_date),
      formatInstant(finding.created_at),
      FINDING_STATES[finding.state],
      finding.notified_date && formatDate(finding.notified_date),
      finding.authority,
      finding.protocol,
      finding.remark,
      finding.settled_by,
    ]),
  }
}

function NoFindings() {
  return useAppStatePart(({ connection }) => connection.mode === 'field') ? (
    <EmptyState
      icon={IconAlertHexagon}
      title="Os achados ficam no laboratório"
      description="Um positivo desta cópia de campo só gera o aviso lá, depois da sincronização. Se o prazo é curto, notifique sem esperar por ele."
    />
  ) : (
    <EmptyState
      icon={IconAlertHexagon}
      title="Nenhum achado notificável"
      description="Aqui aparecem os dos seus registros e dos registros do seu grupo."
    />
  )
}

function Findings({ notice }: { notice?: string }) {
  const [page, setPage] = useState(1)
  const [settling, setSettling] = useState<Settling | null>(null)
  const list = useCall('findings.list', { notice, page, page_size: PAGE_SIZE }, { gcTime: 0 })
  const only = notice && list.data?.count === 1 && list.data.results[0]
  if (only) return <Navigate replace to={findingLink(only.uuid)} />
  return (
    <Page
      title={notice ? 'Achados deste aviso' : 'Notificações'}
      description="Positivos para patógenos da lista de achados notificáveis. O BIONABIO não envia nada a nenhuma autoridade."
      actions={
        notice ? (
          <NoticeButtons notice={notice} onChoose={setSettling} />
        ) : (
          <SaveSheetButton name="notificacoes" read={findingsTable} />
        )
      }
    >
      <Paper withBorder p="sm">
        <Loaded query={list}>
          {({ results, count }) =>
            count === 0 ? (
              <NoFindings />
            ) : (
              <>
                <DataTable aria-label="Achados notificáveis" head={HEAD}>
                  {results.map((finding) => (
                    <FindingRow key={finding.uuid} finding={finding} onChoose={setSettling} />
                  ))}
                </DataTable>
                <Pager total={Math.ceil(count / PAGE_SIZE)} page={page} onChange={setPage} />
              </>
            )
          }
        </Loaded>
      </Paper>
      {settling && <SettleDialog {...settling} onClose={() => setSettling(null)} />}
    </Page>
  )
}

export default function FindingsPage() {
  const notice = useSearchParams()[0].get('aviso') ?? undefined
  return <Findings key={notice} notice={notice} />
}
