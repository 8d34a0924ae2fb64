import { Paper, Stack, Table, Text } from '@mantine/core'
import { ENTITIES, ENTITY_NAMES, fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import { type Fields, isHidden } from '../../../electron/domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import type { HistoryEvent, Subject } from '../../../electron/domain/records/schemas.ts'
import { formatInstant } from '../../ui/format.ts'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

const ACTIONS: Record<string, string> = {
  create: 'Cadastro',
  update: 'Alteração',
  delete: 'Remoção',
  restore: 'Restauração',
  undo: 'Desfeito',
  redo: 'Refeito',
  move: 'Movida de outro animal',
  merge: 'União de registros',
  link: 'Recaptura vinculada',
  unlink: 'Captura separada',
  transfer: 'Transferido',
}

const IMPORT_ACTIONS: Record<string, string> = { undo: 'Importação desfeita', redo: 'Importação refeita' }

const OWNER: Fields = { owner: { type: 'text', label: 'Responsável', person: true } }

function Event({ event, isOwner }: { event: HistoryEvent; isOwner: boolean }) {
  const vocabularies = useVocabularies()
  const entity = ENTITY_NAMES.find((name) => name === event.entity)
  const changes = Object.entries({ ...OWNER, ...(entity && fieldsOf(entity)) })
    .filter(([name]) => name !== 'animal_link' && (name in event.before || name in event.after))
    .map(([name, field]) => [
      labelWithUnit(field),
      ...[event.before, event.after].map((values) =>
        isHidden(field) && !isOwner && name in values
          ? 'Oculto'
          : formatField(field, values[name], vocabularies) || '—',
      ),
    ])
  const label = event.entity === 'attachment' ? 'Anexo' : entity && ENTITIES[entity].label
  const subject = [label, event.name].filter(Boolean).join(' ')
  const ofImport = event.import_id !== null
  const action =
    (ofImport && IMPORT_ACTIONS[event.action]) ||
    `${ACTIONS[event.action] ?? ACTIONS.update}${ofImport ? ' por importação' : ''}`
  const table = (
    <Table
      fz="xs"
      verticalSpacing={3}
      layout="fixed"
      style={{ overflowWrap: 'anywhere' }}
      data={{ head: ['Campo', 'Antes', 'Depois'], body: changes }}
    />
  )
  return (
    <Paper component="li" withBorder px="sm" py={8}>
      <Text size="sm" fw={600}>
        {action}
        {subject && `: ${subject}`}
      </Text>
      <Text size="xs" c="dimmed">
        {[formatInstant(event.at), isOwner ? (event.user ?? 'Sistema') : 'Autor oculto', event.workstation]
          .filter(Boolean)
          .join(' · ')}
      </Text>
      {event.reason && (
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          Motivo: {event.reason}
        </Text>
      )}
      {changes.length > 0 &&
        (event.action === 'create' || event.action === 'delete' ? (
          <details>
            <Text component="summary" size="xs" mt={4} style={{ cursor: 'pointer' }}>
              Ver os valores
            </Text>
            {table}
          </details>
        ) : (
          table
        ))}
    </Paper>
  )
}

export function HistoryEvents({ events, isOwner }: { events: HistoryEvent[]; isOwner: boolean }) {
  if (events.length === 0) return <EmptyState title="Nenhuma alteração registrada" />
  return (
    <Stack component="ol" aria-label="Histórico" gap={6} m={0} p={0} style={{ listStyle: 'none' }}>
      {events.map((event, index) => (
        <Event key={events.length - index} event={event} isOwner={isOwner} />
      ))}
    </Stack>
  )
}

export function HistoryList({ subject, isOwner }: { subject: Subject; isOwner: boolean }) {
  const query = useCall('records.history', subject)
  return <Loaded query={query}>{(events) => <HistoryEvents events={events} isOwner={isOwner} />}</Loaded>
}
