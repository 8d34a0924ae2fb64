import { Checkbox } from '@mantine/core'
import type { GetInputPropsReturnType } from '@mantine/form'

interface RoleFieldsProps {
  inputProps: (name: 'is_staff' | 'is_researcher', options: { type: 'checkbox' }) => GetInputPropsReturnType
}

export function RoleFields({ inputProps }: RoleFieldsProps) {
  return (
    <>
      <Checkbox
        label="Pesquisador"
        description="Pode exportar os dados de todos, inclusive os nomes."
        {...inputProps('is_researcher', { type: 'checkbox' })}
      />
      <Checkbox
        label="Administrador"
        description="Aprova cadastros e gerencia usuários, listas e cópias de segurança."
        {...inputProps('is_staff', { type: 'checkbox' })}
      />
    </>
  )
}
