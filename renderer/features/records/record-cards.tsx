import { Badge, Card, Checkbox, Divider, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconCalendar, IconMapPin, IconTestPipe, IconUser } from '@tabler/icons-react'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import {
  commonName,
  fullId,
  materialName,
  placeName,
  sampleName,
  shortId,
  speciesName,
} from '../../../electron/domain/records/display.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import type { Icon } from '../../ui/feature.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { ActionButtons, type RecordActions } from './record-actions.tsx'
import { AnimalAnchor, TestResults } from './record-columns.tsx'
import classes from './records.module.css'
import { useRow } from './use-row.ts'
import type { Selection } from './use-selection.ts'
import { StatusBadge, Steps } from './workflow.tsx'

const SHOWN_TAGS = 3

function Fact({ icon: Icon, text }: { icon: Icon; text: string | null }) {
  if (!text) return null
  return (
    <Group gap={6} wrap="nowrap" c="dimmed">
      <Icon size={15} stroke={1.6} />
      <Text size="xs" c="var(--mantine-color-text)" flex={1} truncate title={text}>
        {text}
      </Text>
    </Group>
  )
}

function Tags({ tags }: { tags: string[] }) {
  if (tags.length === 0) return null
  return (
    <Group gap={4}>
      {tags.slice(0, SHOWN_TAGS).map((tag) => (
        <Badge key={tag} color="gray">
          {tag}
        </Badge>
      ))}
      {tags.length > SHOWN_TAGS && (
        <Badge color="gray" title={tags.slice(SHOWN_TAGS).join(', ')}>
          +{tags.length - SHOWN_TAGS}
        </Badge>
      )}
    </Group>
  )
}

interface RecordCardsProps {
  records: ListedRecord[]
  unsampled: boolean
  /** What stands in for the table in a narrow window: no steps and no tags. */
  compact: boolean
  actions: RecordActions
  selection?: Selection
}

function RecordCard({
  record,
  first,
  unsampled,
  compact,
  actions,
  selection,
}: Omit<RecordCardsProps, 'records'> & { record: ListedRecord; first: boolean }) {
  const vocabularies = useVocabularies()
  const row = useRow({ record, first, actions, selection })
  return (
    <Card {...row} className={classes.card} component="article" aria-label={fullId(record)} padding="sm">
      <Stack gap={compact ? 6 : 'xs'} flex={1}>
        <Group justify="space-between" align="flex-start" gap="xs" wrap="nowrap">
          <Stack gap={0} miw={0}>
            <Text size="sm" fw={600} truncate title={speciesName(record)}>
              <AnimalAnchor record={record}>{speciesName(record)}</AnimalAnchor>
            </Text>
            {commonName(record) && (
              <Text size="xs" c="dimmed" fs="italic" truncate>
                {record.scientific_name}
              </Text>
            )}
          </Stack>
          {!unsampled && <StatusBadge record={record} />}
        </Group>
        <SimpleGrid cols={2} spacing="xs" verticalSpacing={4}>
          <Fact icon={IconTestPipe} text={materialName(record, vocabularies)} />
          <Fact icon={IconCalendar} text={record.event_date && formatDate(record.event_date)} />
          <Fact icon={IconMapPin} text={placeName(record)} />
          <Fact icon={IconUser} text={record.is_owner ? record.recorded_by : 'Responsável oculto'} />
        </SimpleGrid>
        {(record.tests.length > 0 || record.waiting) && <TestResults record={record} />}
        {!compact && <Steps record={record} />}
        {!compact && <Tags tags={record.tags ?? []} />}
        <Divider mt="auto" />
        <Group justify="space-between" gap="xs" wrap="nowrap">
          <Group gap="xs" wrap="nowrap" miw={0}>
            {selection && record.is_owner && (
              <Checkbox
                size="xs"
                aria-label={`Selecionar ${fullId(record)}`}
                checked={selection.has(record)}
                onChange={(event) => selection.set([record], event.currentTarget.checked)}
              />
            )}
            <Text size="xs" c="dimmed" lh={1.2} lineClamp={2} title={fullId(record)}>
              ID:{' '}
              {[shortId(record), record.other_catalog_numbers, sampleName(record)]
                .filter(Boolean)
                .join(' · ')}
            </Text>
          </Group>
          <ActionButtons record={record} actions={actions} />
        </Group>
      </Stack>
    </Card>
  )
}

export function RecordCards({ records, ...shared }: RecordCardsProps) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3, xl: 4 }} spacing="xs">
      {records.map((record, index) => (
        <RecordCard key={record.id} record={record} first={index === 0} {...shared} />
      ))}
    </SimpleGrid>
  )
}
