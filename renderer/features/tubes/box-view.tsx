import { Alert, Anchor, Badge, Box, Button, Group, Stack, Text, Title } from '@mantine/core'
import { useRef, useState } from 'react'
import { Link, useNavigate } from 'react-router-dom'
import { counted } from '../../../electron/domain/counts.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { describeUse } from '../../../electron/domain/tubes/amounts.ts'
import { comparePlaces, describePlace } from '../../../electron/domain/tubes/grid.ts'
import type { BoxAddress, BoxContents, Tube } from '../../../electron/domain/tubes/schemas.ts'
import { describeShipment } from '../../../electron/domain/tubes/whereabouts.ts'
import { useCapability } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { NEW_RUN, withTubes } from '../../ui/run-links.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ScanField } from '../../ui/scan-field.tsx'
import { BoxDialog } from './box-dialog.tsx'
import { BoxGrid } from './box-grid.tsx'
import { BoxPrintMenu } from './box-print-menu.tsx'
import { LastCheck } from './last-check.tsx'
import { boxLink, inventoryLink, tubeListLink } from './links.ts'
import { type OpenDialog, TubeMenu, useTubeDialog } from './tube-actions.tsx'
import { useBoxFilling } from './use-box-filling.ts'

function TubeCard({ tube, onOpen }: { tube: Tube; onOpen(dialog: OpenDialog): void }) {
  const { id } = tube
  return (
    <Stack gap={4} align="flex-start">
      <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
        {tube.code}
      </Text>
      <Text size="sm" fs="italic">
        {tube.scientific_name}
      </Text>
      <Text size="sm">
        {[tube.material, tube.event_date && formatDate(tube.event_date), tube.host_code, tube.lab_code]
          .filter(Boolean)
          .join(' · ')}
      </Text>
      <Text size="sm">{describeUse(tube)}</Text>
      <Text size="xs" c="dimmed">
        {describeShipment(tube)}
      </Text>
      {tube.in_bin ? (
        <Badge color="orange">Registro na lixeira</Badge>
      ) : (
        <Anchor component={Link} size="sm" to={`/registros?registro=${tube.record_id}`}>
          Abrir o registro
        </Anchor>
      )}
      {tube.is_owner && id !== null ? (
        <Box mt={4}>
          <TubeMenu label="Ações do tubo" tubes={[{ ...tube, id }]} onOpen={onOpen} />
        </Box>
      ) : (
        <Text size="xs" c="dimmed">
          Tubo de outra pessoa.
        </Text>
      )}
    </Stack>
  )
}

interface Props {
  address: BoxAddress
  contents: BoxContents
  position: string | null
}

export function BoxView({ address, contents, position }: Props) {
  const { box, tubes } = contents
  const hasRuns = useCapability('runs')
  const navigate = useNavigate()
  const { selected, select, scan, done, halt, resume } = useBoxFilling(address, contents, position)
  const [typed, setTyped] = useState('')
  const [editing, setEditing] = useState(false)
  const field = useRef<HTMLInputElement>(null)
  const remove = useAction('tubes.deleteBox', {
    invalidates: ['tubes.boxes'],
    onSuccess: () => navigate('/armazenamento'),
    onError: (error) => notifyError(error),
  })
  const tube = tubes.find((it) => selected && it.box_position === selected)
  const { dialog, openDialog } = useTubeDialog(
    tubes.flatMap(({ id, ...it }) => (id === null ? [] : { ...it, id })),
  )
  const unplaced = tubes.filter((it) => !it.box_position)

  async function deleteBox(): Promise<void> {
    if (
      await confirm({
        title: 'Excluir a caixa',
        message: `Excluir a caixa vazia ${describePlace(box)}?`,
        confirmLabel: 'Excluir',
        danger: true,
      })
    )
      remove.mutate(address)
  }

  return (
    <Panel
      title={describePlace(box)}
      description={
        <>
          <Anchor component={Link} inherit to={tubeListLink(box)} title="Ver na lista de tubos">
            {box.used} de {counted(box.rows * box.columns, 'posição ocupada', 'posições ocupadas')}
          </Anchor>
          <LastCheck address={address} />
        </>
      }
      actions={
        <>
          {tubes.length === 0 && (
            <Button variant="subtle" color="red" onClick={() => void deleteBox()}>
              Excluir
            </Button>
          )}
          {hasRuns && tubes.some(({ is_owner }) => is_owner) && (
            <Button
              variant="default"
              component={Link}
              to={NEW_RUN}
              state={withTubes(tubes.toSorted(comparePlaces))}
            >
              Montar placa
            </Button>
          )}
          <Button variant="default" component={Link} to={inventoryLink(box)}>
            Conferir
          </Button>
          <BoxPrintMenu address={{ freezer: box.freezer, rack: box.rack, box: box.box }} />
          <Button variant="default" onClick={() => setEditing(true)}>
            Editar ou mover a caixa
          </Button>
        </>
      }
    >
      <Group align="flex-start">
        <Box flex="1 1 480px" miw={0}>
          <BoxGrid
            contents={contents}
            selected={selected}
            onSelect={select}
            cellHeight={box.rows > 9 ? 42 : 47}
          />
        </Box>
        <Stack gap="sm" w={270}>
          <ScanField
            ref={field}
            label="Código do tubo"
            placeholder="Leia ou digite, e tecle Enter"
            value={typed}
            onChange={setTyped}
            onScan={scan}
          />
          {halt && (
            <Alert color="red" p="sm" title="Tubo não guardado" style={{ overflowWrap: 'anywhere' }}>
              <Stack gap={6} align="flex-start">
                <Text size="sm">{halt.reason}</Text>
                {halt.ignored.length > 0 && (
                  <Text size="sm">Também não foram guardados: {halt.ignored.join(', ')}.</Text>
                )}
                <Button
                  size="xs"
                  onClick={() => {
                    resume()
                    field.current?.focus()
                  }}
                >
                  Continuar a leitura
                </Button>
              </Stack>
            </Alert>
          )}
          <Title order={3}>{selected ? `Posição ${selected}` : 'Caixa cheia'}</Title>
          {tube ? (
            <TubeCard tube={tube} onOpen={openDialog} />
          ) : (
            selected && (
              <Text size="sm" c="dimmed">
                Livre. O próximo tubo lido fica aqui.
              </Text>
            )
          )}
          <Text role="status" size="sm" c="forest" style={{ overflowWrap: 'anywhere' }}>
            {!halt && done}
          </Text>
          {unplaced.length > 0 && <Title order={3}>Nesta caixa, sem posição</Title>}
          {unplaced.map((it) => (
            <TubeCard key={it.id} tube={it} onOpen={openDialog} />
          ))}
        </Stack>
      </Group>
      {dialog}
      {editing && (
        <BoxDialog
          box={box}
          onClose={() => setEditing(false)}
          onSaved={(moved) => {
            setEditing(false)
            void navigate(boxLink(moved), { replace: true })
          }}
        />
      )}
    </Panel>
  )
}
