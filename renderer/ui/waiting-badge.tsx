import { Anchor, Badge, Group, Text } from '@mantine/core'
import { IconHourglass } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { poolLink } from '../../electron/domain/pools/schemas.ts'
import type { ListedRecord } from '../../electron/domain/records/schemas.ts'

/** For a sample of a positive pool, which has no result of its own yet. */
export function WaitingBadge() {
  return (
    <Badge
      color="grape"
      px={7}
      styles={{ root: { flexShrink: 0 }, label: { overflow: 'visible' } }}
      leftSection={<IconHourglass size={14} aria-hidden />}
    >
      Aguarda reteste
    </Badge>
  )
}

/** A line for each positive pool that the sample waits on. Only its owners may open the pool. */
export function WaitingNotes({
  record: { waiting, is_owner },
}: {
  record: Pick<ListedRecord, 'waiting' | 'is_owner'>
}) {
  return waiting?.map(({ pathogen, pool_code }, index) => (
    <Group key={index} gap={6} mt={2}>
      <WaitingBadge />
      <Text size="xs">
        <em>{pathogen}</em>: está no pool positivo{' '}
        {is_owner ? (
          <Anchor component={Link} inherit underline="always" to={poolLink(pool_code)}>
            {pool_code}
          </Anchor>
        ) : (
          pool_code
        )}
      </Text>
    </Group>
  ))
}
