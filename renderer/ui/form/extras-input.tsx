import { ActionIcon, Button, Group, Input, Stack, TextInput } from '@mantine/core'
import { IconPlus, IconX } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { TypedValue } from '../../../electron/domain/deposit/drafts.ts'

interface ExtrasInputProps {
  value: TypedValue
  error: ReactNode
  'data-path': string
  onChange(value: TypedValue): void
}

/** Named values for what has no field of its own. */
export function ExtrasInput({ value, error, onChange, 'data-path': path }: ExtrasInputProps) {
  const extras = Array.isArray(value) ? value.filter((item) => typeof item !== 'string') : []
  const [added, setAdded] = useState(-1)
  return (
    <Input.Wrapper label="Outros dados" labelElement="div" error={error}>
      <Stack gap={6} align="flex-start">
        {extras.map((extra, index) => (
          <Group key={index} gap={6} wrap="nowrap" w="100%">
            <TextInput
              flex={2}
              aria-label={`Nome do dado ${index + 1}`}
              placeholder="Nome"
              data-path={path}
              error={!!error}
              autoFocus={index === added}
              value={extra.name}
              onChange={(event) =>
                onChange(extras.with(index, { ...extra, name: event.currentTarget.value }))
              }
            />
            <TextInput
              flex={3}
              aria-label={`Valor do dado ${index + 1}`}
              placeholder="Valor"
              value={extra.value}
              onChange={(event) =>
                onChange(extras.with(index, { ...extra, value: event.currentTarget.value }))
              }
            />
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label={`Remover o dado ${index + 1}`}
              onClick={() => onChange(extras.toSpliced(index, 1))}
            >
              <IconX size={16} />
            </ActionIcon>
          </Group>
        ))}
        <Button
          variant="default"
          fw={400}
          leftSection={<IconPlus size={14} />}
          onClick={() => {
            setAdded(extras.length)
            onChange([...extras, { name: '', value: '' }])
          }}
        >
          Adicionar dado
        </Button>
      </Stack>
    </Input.Wrapper>
  )
}
