import { Group, Text } from '@mantine/core'
import icon from '../../resources/icon.svg'

export function Brand({ size = 30 }: { size?: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <img src={icon} alt="" width={size} height={size} />
      <Text component="span" fw={700} fz={size * 0.55} lts={0.3}>
        BIONABIO
      </Text>
    </Group>
  )
}
