import { Button, Group, Text } from '@mantine/core'
import { IconBox, IconSnowflake } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { describePlace } from '../../../electron/domain/tubes/grid.ts'
import { useCapability } from '../../ui/app-state.ts'
import { useCall } from '../../ui/use-call.ts'
import { boxLink, freezerLink } from './links.ts'

/** The freezers and boxes that a search names, as links. */
export function PlaceMatches({ search }: { search: string }) {
  const { data: places = [] } = useCall('storage.search', { search }, { enabled: useCapability('inventory') })
  if (places.length === 0) return null
  return (
    <Group gap={6} role="group" aria-label="Freezers e caixas encontrados">
      <Text size="sm" c="dimmed">
        No armazenamento:
      </Text>
      {places.map((place) => (
        <Button
          key={describePlace(place)}
          component={Link}
          to={place.box ? boxLink(place) : freezerLink(place.freezer)}
          variant="light"
          size="compact-sm"
          leftSection={place.box ? <IconBox size={14} /> : <IconSnowflake size={14} />}
        >
          {describePlace(place)}
        </Button>
      ))}
    </Group>
  )
}
