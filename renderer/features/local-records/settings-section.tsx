import { Button, Group, Text } from '@mantine/core'
import { useState } from 'react'
import BringDialog from './bring-dialog.tsx'

export default function LocalRecordsSection() {
  const [bringing, setBringing] = useState(false)
  return (
    <Group justify="space-between" wrap="nowrap">
      <Text size="sm">
        O banco de dados deste computador continua guardado, com os registros de antes da conexão. Trazê-los
        de novo não os duplica.
      </Text>
      <Button variant="default" flex="none" onClick={() => setBringing(true)}>
        Trazer os registros
      </Button>
      {bringing && <BringDialog onClose={() => setBringing(false)} />}
    </Group>
  )
}
