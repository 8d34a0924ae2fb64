import { Alert, List, Text } from '@mantine/core'
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react'
import type { FileValidation } from '../../../electron/domain/imports/base-api.ts'
import { ERRORS_SHOWN } from '../../../electron/domain/imports/result.ts'
import { counted } from '../../../electron/domain/counts.ts'

interface ErrorListProps {
  errors: string[]
  count?: number
  of?: [one: string, many?: string]
}

/** The first errors of a list, and how many more there are. */
export function ErrorList({ errors, count = errors.length, of = ['erro'] }: ErrorListProps) {
  const shown = errors.slice(0, ERRORS_SHOWN)
  return (
    <>
      <List size="sm" style={{ overflowWrap: 'anywhere' }}>
        {shown.map((error, index) => (
          <List.Item key={index}>{error}</List.Item>
        ))}
      </List>
      {count > shown.length && (
        <Text size="sm" fw={500} mt={4}>
          ... e mais {counted(count - shown.length, ...of)}
        </Text>
      )}
    </>
  )
}

export function ValidationVerdict({ valid, errors }: FileValidation) {
  return (
    <Alert
      p="sm"
      flex="none"
      color={valid ? 'forest' : 'red'}
      icon={valid ? <IconCircleCheck size={18} /> : <IconAlertTriangle size={18} />}
      title={valid ? 'Arquivo válido, pronto para importar' : 'O servidor encontrou erros no arquivo'}
    >
      {errors.length > 0 && <ErrorList errors={errors} />}
    </Alert>
  )
}
