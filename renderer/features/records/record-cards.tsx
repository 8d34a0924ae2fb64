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
import type { Selection } from './use-selection.ts'
import { ResultBadge, StatusBadge, Steps } from './workflow.tsx'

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

export function RecordCards({ records, unsampled, compact, actions, selection }: RecordCardsProps) {
  const vocabularies = useVocabularies()
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3, xl: 4 }} spacing="xs">
      {records.map((record) => (
        <Card key={record.id} component="article" aria-label={fullId(record)} padding="sm">
          <Stack gap={compact ? 6 : 'xs'} flex={1}>
            <Group justify="space-between" align="flex-start" gap="xs" wrap="nowrap">
              <Stack gap={0} miw={0}>
                <Text size="sm" fw={600} truncate title={speciesName(record)}>
                  {speciesName(record)}
                </Text>
                {commonName(record) && (
                  <Text size="xs" c="dimmed" fs="italic" truncate>
                    {record.scientific_name}
                  </Text>
                )}
              </Stack>
              {!unsampled && (
                <Group gap={4} wrap="nowrap">
                  <StatusBadge record={record} />
                  {record.result === 'positivo' && <ResultBadge result={record.result} />}
                </Group>
              )}
            </Group>
            <SimpleGrid cols={2} spacing="xs" verticalSpacing={4}>
              <Fact icon={IconTestPipe} text={materialName(record, vocabularies)} />
              <Fact icon={IconCalendar} text={record.event_date && formatDate(record.event_date)} />
              <Fact icon={IconMapPin} text={placeName(record)} />
              <Fact icon={IconUser} text={record.is_owner ? record.recorded_by : 'Responsável oculto'} />
            </SimpleGrid>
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
                <Text size="xs" c="dimmed" truncate title={fullId(record)}>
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
      ))}
    </SimpleGrid>
  )
}
