import {
  Alert,
  Button,
  Divider,
  Group,
  Menu,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  Title,
} from '@mantine/core'
import { IconArrowBackUp, IconChevronDown } from '@tabler/icons-react'
import { useState } from 'react'
import { type AssayRules, pathogenTargets } from '../../../electron/domain/runs/assay.ts'
import { missingControls, withControls } from '../../../electron/domain/runs/fill.ts'
import {
  CONTROL_LABELS,
  type ControlKind,
  GRIDS,
  holdsSubject,
  listSome,
  wellNames,
} from '../../../electron/domain/runs/layout.ts'
import type { Subject } from '../../../electron/domain/runs/schemas.ts'
import { counted } from '../../ui/format.ts'
import { SubjectCard } from './parts.tsx'
import { PlateScans } from './plate-scans.tsx'
import { BoxSource, PendingSource } from './source-dialogs.tsx'
import type { PlateEditing } from './use-plate.ts'

interface PanelProps {
  editing: PlateEditing
  rules: AssayRules | undefined
}

function ChosenWells({ editing: { plate, selected, setChosen, repeatInChosen }, rules }: PanelProps) {
  if (selected.length === 0)
    return (
      <Text size="xs" c="dimmed">
        Clique em um poço, ou arraste sobre vários, para pôr um controle, esvaziá-los ou continuar dali.
      </Text>
    )
  const chosen = plate.wells.filter(({ well }) => selected.includes(well))
  const [subject, another] = plate.subjects.filter(({ uuid }) =>
    chosen.some((each) => holdsSubject(each) && each.uuid === uuid),
  )
  const [control] = chosen
  const targets = rules ? pathogenTargets(rules).map(({ name }) => name) : []
  const button = (kind: ControlKind | null) => (
    <Button
      size="xs"
      px={4}
      variant="default"
      disabled={!kind && chosen.length === 0}
      onClick={() => setChosen(kind)}
    >
      {kind ? CONTROL_LABELS[kind] : 'Esvaziar'}
    </Button>
  )
  return (
    <Stack gap={6}>
      <Title order={2} size="h4">
        {selected.length === 1 ? 'Poço' : 'Poços'} {listSome(selected, 3)}
      </Title>
      {subject && !another && <SubjectCard subject={subject} />}
      {subject && !another && chosen.length < selected.length && (
        <Button size="xs" variant="default" onClick={() => repeatInChosen(subject)}>
          Repetir este tubo nos vazios
        </Button>
      )}
      {control?.kind === 'positive' &&
        chosen.length === selected.length &&
        chosen.every(({ kind }) => kind === 'positive') && (
          <NativeSelect
            size="xs"
            label="É o controle de"
            data={[{ value: '', label: 'Todos os alvos' }, ...targets]}
            value={control.target ?? ''}
            onChange={(event) => setChosen('positive', event.currentTarget.value || null)}
          />
        )}
      <SimpleGrid cols={2} spacing={6} verticalSpacing={6}>
        {button('positive')}
        {button('negative')}
        {button('other')}
        {button(null)}
      </SimpleGrid>
    </Stack>
  )
}

export function PlanPanel({ editing, rules, onBusy }: PanelProps & { onBusy(change: number): void }) {
  const { plate, change } = editing
  const [source, setSource] = useState<'box' | 'untested' | 'inconclusive' | null>(null)
  const missing = rules ? missingControls(plate.wells, rules) : []
  const onPlate = plate.subjects.filter(({ uuid }) =>
    plate.wells.some((each) => holdsSubject(each) && each.uuid === uuid),
  )
  const dialog = {
    onClose: () => setSource(null),
    onAdd(subjects: Subject[]) {
      editing.add(subjects)
      setSource(null)
    },
  }
  return (
    <Paper withBorder p="sm">
      <Stack gap={8}>
        <PlateScans editing={editing} onBusy={onBusy} />
        <Menu position="bottom-start" width="target" withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <Button variant="default" rightSection={<IconChevronDown size={14} />}>
              Adicionar vários
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => setSource('box')}>Tubos de uma caixa…</Menu.Item>
            <Menu.Item disabled={!rules} onClick={() => setSource('untested')}>
              Ainda não testados…
            </Menu.Item>
            <Menu.Item disabled={!rules} onClick={() => setSource('inconclusive')}>
              Inconclusivos a repetir…
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
        <Group grow gap={6}>
          {GRIDS[plate.format].lettered && (
            <NativeSelect
              size="xs"
              label="Preencher"
              data={[
                { value: 'row', label: 'Por linha' },
                { value: 'column', label: 'Por coluna' },
              ]}
              value={plate.order}
              onChange={(event) =>
                change({ ...plate, order: event.currentTarget.value === 'row' ? 'row' : 'column' })
              }
            />
          )}
          <NativeSelect
            size="xs"
            label="Réplicas"
            data={['1 poço', 'Duplicata', 'Triplicata', 'Quadruplicata'].map((label, at) => ({
              label,
              value: String(at + 1),
            }))}
            value={String(plate.replicates)}
            onChange={(event) => change({ ...plate, replicates: Number(event.currentTarget.value) })}
          />
        </Group>
        <Group grow gap={6}>
          <Button
            size="xs"
            variant="default"
            title="Põe de novo todos os tubos, nesta ordem e com estas réplicas"
            disabled={onPlate.length + plate.waiting.length === 0}
            onClick={editing.rearrange}
          >
            Redistribuir
          </Button>
          <Button
            size="xs"
            variant="default"
            leftSection={<IconArrowBackUp size={14} />}
            disabled={!editing.canUndo}
            onClick={editing.undo}
          >
            Desfazer
          </Button>
        </Group>
        {plate.waiting.length > 0 && (
          <Alert role="status" color="yellow" p="xs">
            {counted(plate.waiting.length, 'tubo não coube', 'tubos não couberam')}. Use uma placa maior, ou
            menos réplicas e redistribua.
          </Alert>
        )}
        {rules && missing.length > 0 && (
          <Alert role="status" color="yellow" p="xs">
            O ensaio exige {listSome(missing.map((kind) => CONTROL_LABELS[kind].toLowerCase()))}.{' '}
            <Button
              size="compact-xs"
              disabled={!editing.next}
              onClick={() => change({ ...plate, wells: withControls(plate.wells, plate.format, rules) })}
            >
              Incluir
            </Button>
          </Alert>
        )}
        <Divider />
        <ChosenWells editing={editing} rules={rules} />
      </Stack>
      {source === 'box' && <BoxSource {...dialog} />}
      {source && source !== 'box' && rules && (
        <PendingSource
          which={source}
          rules={rules}
          room={Math.floor((wellNames(plate.format).length - plate.wells.length) / plate.replicates)}
          held={new Set(onPlate.map(({ record_id }) => record_id))}
          {...dialog}
        />
      )}
    </Paper>
  )
}
