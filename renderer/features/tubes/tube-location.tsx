import { Anchor, Badge, Box, Group, Text } from '@mantine/core'
import { use } from 'react'
import { Link } from 'react-router-dom'
import { describeLocation, describeShipment } from '../../../electron/domain/tubes/whereabouts.ts'
import { useCapability } from '../../ui/app-state.ts'
import { ScannedAliquot } from '../../ui/use-scan.ts'
import { boxLink } from './links.ts'
import { TubeActions } from './tube-actions.tsx'
import type { HandledTube } from './use-tube-action.tsx'

interface Props {
  tube: Omit<HandledTube, 'id'> & { id: number | null }
  isOwner: boolean
}

export function TubeLocation({ tube, isOwner }: Props) {
  const storage = useCapability('storage')
  const scanned = use(ScannedAliquot)
  const { id } = tube
  const inBox = storage && tube.freezer && tube.box
  const written = inBox && tube.storage_location !== tube.freezer && tube.storage_location
  const note = describeShipment(tube) ?? (written && `Anotado: ${written}`)
  return (
    <Group gap={6} wrap="nowrap">
      <Box flex={1}>
        {inBox ? (
          <Anchor component={Link} to={boxLink(tube)} inherit>
            {describeLocation(tube)}
          </Anchor>
        ) : (
          describeLocation(tube)
        )}
        {note && (
          <Text inherit c="dimmed">
            {note}
          </Text>
        )}
      </Box>
      {id !== null && id === scanned && (
        <Badge variant="filled" flex="none">
          Tubo lido
        </Badge>
      )}
      {storage && isOwner && id !== null && <TubeActions tubes={[{ ...tube, id }]} />}
    </Group>
  )
}
