import { Badge, Box, Button, Group, Modal, Paper, Stack, Text, Title } from '@mantine/core'
import { useState } from 'react'
import { Link, Navigate, useNavigate, useSearchParams } from 'react-router-dom'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import {
  countFindings,
  FINDING_LABELS,
  type FindingKind,
  findingKey,
  type Settlement,
  settlementsFor,
} from '../../../electron/domain/storage/inventory.ts'
import { describePlace } from '../../../electron/domain/tubes/grid.ts'
import {
  type BoxAddress,
  boxAddressSchema,
  type BoxContents,
} from '../../../electron/domain/tubes/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { ScanField } from '../../ui/scan-field.tsx'
import { ErrorAlert, Loaded, LoadingState } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { BoxGrid } from '../tubes/box-grid.tsx'
import { boxLink, TUBE_READS } from '../tubes/links.ts'
import { FINDING_COLOURS, FindingsTable } from './findings-table.tsx'
import { type InventoryDraft, inventoryDraftSchema, NOTHING_READ, useInventory } from './use-inventory.ts'

interface Props {
  address: BoxAddress
  contents: BoxContents
  kept: Draft<InventoryDraft>
}

function Inventory({ address, contents, kept }: Props) {
  const navigate = useNavigate()
  const inventory = useInventory(contents, kept.initial ?? NOTHING_READ, kept.save)
  const { draft, cursor, findings, looking } = inventory
  const [typed, setTyped] = useState('')
  const [refusal, setRefusal] = useState<string | null>(null)
  const [settling, setSettling] = useState(false)
  const save = useAction('storage.check', {
    invalidates: TUBE_READS,
    onSuccess() {
      kept.discard()
      notifySuccess('Conferência registrada.')
      void navigate(boxLink(address), { replace: true })
    },
    onError: inventory.lookAgain,
  })

  const read = new Set<string | null>([...draft.scans.map(({ position }) => position), ...draft.empty])
  // A tube is missing only once its position has been looked at. What was scanned there comes first.
  const seen = findings.filter(({ kind, position }) => kind !== 'missing' || (read.has(position) && !looking))
  const marks = new Map(seen.toReversed().map(({ position, kind }) => [position, kind]))
  const counts = countFindings(seen)
  const unread = contents.tubes.filter(({ box_position }) => box_position && !read.has(box_position)).length
  const open = findings
    .filter(({ kind }) => kind !== 'right')
    .sort((a, b) => (a.position ?? '').localeCompare(b.position ?? '', 'en', { numeric: true }))
  const settlements = Object.fromEntries(
    Object.entries(draft.settlements).filter(([key]) => open.some((finding) => findingKey(finding) === key)),
  )
  const unsettled = open.filter((finding) => !settlements[findingKey(finding)])
  const expected = contents.tubes.find((tube) => cursor && tube.box_position === cursor)
  const last = findings.find(({ position }) => position === draft.scans.at(-1)?.position)
  const conclude = () => save.mutate({ ...address, scans: draft.scans, settlements })

  /** Makes the records say what was scanned, wherever the person may. A position that nobody looked at proves nothing. */
  function acceptScans(): void {
    const choices = unsettled.map((finding): [string, Settlement] => [
      findingKey(finding),
      settlementsFor(finding).find(
        (it) => it === 'record-here' || (it === 'take-out' && read.has(finding.position)),
      ) ?? 'pending',
    ])
    inventory.settle(Object.fromEntries(choices))
  }

  async function restart(): Promise<void> {
    const message = 'As leituras feitas até aqui serão descartadas.'
    if (await confirm({ title: 'Recomeçar a conferência', message, confirmLabel: 'Recomeçar', danger: true }))
      inventory.restart()
  }

  return (
    <Paper withBorder p="md">
      <Group align="flex-start">
        <Box flex="1 1 480px" miw={0}>
          <BoxGrid
            contents={contents}
            selected={cursor}
            onSelect={inventory.select}
            cellHeight={contents.box.rows > 9 ? 46 : 52}
            marks={marks}
          />
        </Box>
        <Stack gap="sm" w={330}>
          <Title order={2}>
            {!cursor
              ? 'Todas as posições lidas'
              : expected
                ? `Leia o tubo de ${cursor}`
                : `${cursor} consta como livre`}
          </Title>
          <Text size="sm" c="dimmed" mih={42} style={{ overflowWrap: 'anywhere' }}>
            {expected
              ? `Esperado: ${expected.code}`
              : 'Se há um tubo em uma posição livre, clique nela e leia-o.'}
          </Text>
          <ScanField
            label="Código do tubo"
            placeholder="Leia ou digite, e tecle Enter"
            autoFocus
            error={refusal}
            value={typed}
            onChange={setTyped}
            onScan={(code) => setRefusal(inventory.read(code))}
          />
          <Button variant="default" disabled={!cursor} onClick={() => setRefusal(inventory.read(null))}>
            Posição vazia
          </Button>
          <Text role="status" size="sm" fw={600} mih={42} style={{ overflowWrap: 'anywhere' }}>
            {last &&
              !looking &&
              `${last.position}: ${FINDING_LABELS[last.kind].toLowerCase()} (${last.code})`}
          </Text>
          <Group gap={6} role="group" aria-label="Achados">
            {(Object.keys(counts) as FindingKind[]).map((kind) => (
              <Badge key={kind} color={FINDING_COLOURS[kind]}>
                {FINDING_LABELS[kind]}: {counts[kind]}
              </Badge>
            ))}
            <Badge color="gray">Por ler: {unread}</Badge>
          </Group>
          <ErrorAlert error={inventory.error ?? (settling ? null : save.error)} />
          {inventory.error && (
            <Button variant="default" onClick={() => void inventory.lookAgain()}>
              Consultar de novo
            </Button>
          )}
          <Group gap="xs" grow>
            <Button variant="default" disabled={read.size === 0} onClick={() => void restart()}>
              Recomeçar
            </Button>
            <Button
              disabled={looking || (read.size === 0 && unread > 0)}
              loading={save.isPending}
              onClick={() => (open.length > 0 ? setSettling(true) : conclude())}
            >
              Concluir
            </Button>
          </Group>
        </Stack>
      </Group>
      <Modal opened={settling} size={980} title="Resolver os achados" onClose={() => setSettling(false)}>
        <Stack gap="sm">
          <Text size="sm">
            {counted(counts.right, 'tubo')} no lugar.
            {unread > 0 &&
              ` ${counted(unread, 'posição ocupada não foi lida', 'posições ocupadas não foram lidas')}.`}
          </Text>
          <Box mah="55vh" style={{ overflowY: 'auto' }}>
            <FindingsTable findings={open} settlements={settlements} onSettle={inventory.settle} />
          </Box>
          <ErrorAlert error={save.error} />
          <Group gap="xs">
            <Button variant="default" mr="auto" disabled={unsettled.length === 0} onClick={acceptScans}>
              Nos demais, vale o que foi lido
            </Button>
            <Button variant="default" onClick={() => setSettling(false)}>
              Voltar à leitura
            </Button>
            <Button disabled={unsettled.length > 0} loading={save.isPending} onClick={conclude}>
              Registrar a conferência
            </Button>
          </Group>
        </Stack>
      </Modal>
    </Paper>
  )
}

function OpenInventory({ address }: { address: BoxAddress }) {
  const contents = useCall('tubes.box', address, { gcTime: 0 })
  const kept = useDraft(`inventory.${boxKey(address)?.slice(-180)}`, inventoryDraftSchema)
  return (
    <Page
      title={`Conferência: ${describePlace(contents.data?.box ?? address)}`}
      actions={
        <Button variant="default" component={Link} to={boxLink(address)}>
          Voltar à caixa
        </Button>
      }
    >
      <Loaded query={contents} height={400}>
        {(data) =>
          kept.ready ? <Inventory address={address} contents={data} kept={kept} /> : <LoadingState />
        }
      </Loaded>
    </Page>
  )
}

export default function InventoryPage() {
  const [params] = useSearchParams()
  const address = boxAddressSchema.safeParse(Object.fromEntries(params)).data
  return address ? (
    <OpenInventory key={boxKey(address)} address={address} />
  ) : (
    <Navigate to="/armazenamento" replace />
  )
}
