import {
  Anchor,
  Box,
  Button,
  Group,
  NavLink,
  NumberInput,
  Paper,
  Progress,
  SimpleGrid,
  Stack,
  Text,
  Title,
} from '@mantine/core'
import { IconAlertTriangle, IconSnowflake } from '@tabler/icons-react'
import { useState } from 'react'
import { Link, useSearchParams } from 'react-router-dom'
import { placeKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { type Occupancy, occupancyBy, roomIn } from '../../../electron/domain/storage/occupancy.ts'
import { useOnCopy } from '../../ui/app-state.ts'
import { counted, formatCount } from '../../ui/format.ts'
import { Page, Panel } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { boxLink, freezerLink, tubeListLink } from '../tubes/links.ts'
import { StorageTabs } from '../tubes/storage-tabs.tsx'
import { FailureDialog } from './failure-dialog.tsx'
import { FailureList } from './failure-list.tsx'

function Fill({ name, used, positions }: Omit<Occupancy, 'boxes'>) {
  const share = (100 * used) / positions
  return (
    <Progress
      mt={4}
      aria-label={`Ocupação de ${name}`}
      value={share}
      color={share >= 90 ? 'orange' : undefined}
    />
  )
}

function describeRoom({ used, positions }: Occupancy): string {
  return `${Math.floor((100 * used) / positions)}% ocupado · ${counted(positions - used, 'posição livre', 'posições livres')}`
}

function Racks({ freezer, needed }: { freezer: Occupancy; needed: number }) {
  const racks = occupancyBy('rack', freezer.boxes)
    .map((rack) => ({ rack, boxes: rack.boxes.filter((box) => roomIn(box) >= needed) }))
    .filter(({ boxes }) => boxes.length > 0)
  if (racks.length === 0)
    return (
      <Text size="sm" c="dimmed">
        Nenhuma caixa deste freezer tem lugar para {counted(needed, 'tubo')}.
      </Text>
    )
  return racks.map(({ rack, boxes }) => (
    <Stack key={rack.name} gap={6}>
      <Group gap="xs" align="baseline">
        <Title order={3}>{rack.name || 'Sem rack'}</Title>
        <Text size="xs" c="dimmed">
          {describeRoom(rack)}
        </Text>
      </Group>
      <SimpleGrid cols={{ base: 3, lg: 6 }} spacing="xs" verticalSpacing="xs">
        {boxes.map((box) => (
          <Paper key={box.box} withBorder p="xs">
            <Anchor component={Link} to={boxLink(box)} size="sm" fw={600} display="block" truncate>
              {box.box}
            </Anchor>
            <Text size="xs" c="dimmed">
              {roomIn(box) === 0 ? 'Cheia' : counted(roomIn(box), 'livre')} · {box.rows} × {box.columns}
            </Text>
            <Fill name={box.box} used={box.used} positions={box.rows * box.columns} />
          </Paper>
        ))}
      </SimpleGrid>
    </Stack>
  ))
}

export default function FreezersPage() {
  const [params] = useSearchParams()
  const boxes = useCall('tubes.boxes', undefined)
  const [needed, setNeeded] = useState<number | string>('')
  const [failing, setFailing] = useState(false)
  const onCopy = useOnCopy()
  const freezers = occupancyBy('freezer', boxes.data ?? [])
  const asked = params.get('freezer') ?? freezers[0]?.name ?? ''
  const open = freezers.find(({ name }) => placeKey(name) === placeKey(asked))
  const name = open?.name ?? asked

  return (
    <Page
      title="Armazenamento"
      actions={
        <>
          {!onCopy && (
            <Button
              variant="default"
              leftSection={<IconAlertTriangle size={16} />}
              onClick={() => setFailing(true)}
            >
              Registrar falha
            </Button>
          )}
          <StorageTabs current="freezers" />
        </>
      }
    >
      <Loaded query={boxes} height={400}>
        {() =>
          name === '' ? (
            <Paper withBorder>
              <EmptyState
                icon={IconSnowflake}
                title="Nenhum freezer ainda"
                description="Um freezer aparece aqui com a sua primeira caixa."
              />
            </Paper>
          ) : (
            <Group align="flex-start" wrap="nowrap" gap="sm">
              <Paper component="nav" aria-label="Freezers" withBorder p="xs" w={280} flex="none">
                <NumberInput
                  aria-label="Lugar para quantos tubos?"
                  placeholder="Lugar para quantos tubos?"
                  mb="xs"
                  allowDecimal={false}
                  allowNegative={false}
                  hideControls
                  value={needed}
                  onChange={setNeeded}
                />
                {freezers.map((freezer) => (
                  <NavLink
                    key={freezer.name}
                    component={Link}
                    to={freezerLink(freezer.name)}
                    active={freezer === open}
                    bdrs="sm"
                    px={8}
                    label={
                      <>
                        {freezer.name}
                        <Text component="span" display="block" size="xs">
                          {Number(needed) > 0
                            ? `${counted(freezer.boxes.filter((box) => roomIn(box) >= Number(needed)).length, 'caixa')} com lugar`
                            : describeRoom(freezer)}
                        </Text>
                        <Fill {...freezer} />
                      </>
                    }
                  />
                ))}
              </Paper>
              <Box flex={1} miw={0}>
                <Panel
                  title={name}
                  description={
                    open
                      ? `${formatCount(open.used)} de ${formatCount(open.positions)} posições ocupadas, em ${counted(open.boxes.length, 'caixa')}`
                      : 'Este freezer não tem caixas.'
                  }
                  actions={
                    <Button variant="default" component={Link} to={tubeListLink({ freezer: name })}>
                      Ver os tubos
                    </Button>
                  }
                >
                  {open && (
                    <Stack gap="sm" mah="calc(100vh - 370px)" style={{ overflowY: 'auto' }}>
                      <Racks freezer={open} needed={Number(needed)} />
                    </Stack>
                  )}
                </Panel>
                <FailureList />
              </Box>
            </Group>
          )
        }
      </Loaded>
      {failing && (
        <FailureDialog
          freezer={name}
          known={freezers.map((it) => it.name)}
          onClose={() => setFailing(false)}
        />
      )}
    </Page>
  )
}
