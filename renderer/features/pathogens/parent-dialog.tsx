import { Text } from '@mantine/core'
import { useState } from 'react'
import type { GroupedPathogen } from '../../../electron/domain/pathogens/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { notifySuccess } from '../../ui/notify.tsx'
import { PathogenSearch } from '../../ui/pickers/pathogen-search.tsx'
import { useAction } from '../../ui/use-call.ts'

export function ParentDialog({ pathogen, onClose }: { pathogen: GroupedPathogen; onClose(): void }) {
  const { scientific_name, type } = pathogen
  const [parent, setParent] = useState(pathogen.parent_name ?? '')
  const save = useAction('pathogens.setParent', {
    invalidates: ['pathogens.', 'records.'],
    onSuccess() {
      notifySuccess(`Grupo de ${scientific_name} salvo.`)
      onClose()
    },
  })
  const problem = save.error && fieldErrors(save.error).parent_name

  return (
    <FormDialog
      title={`Grupo de ${scientific_name}`}
      submitLabel="Salvar"
      pending={save.isPending}
      error={!problem && save.error}
      onClose={onClose}
      onSubmit={() => save.mutate({ scientific_name, parent_name: parent.trim() || null })}
    >
      <Text size="sm">
        Os testes de {scientific_name} passam a contar também no grupo escolhido. Um nome que não está na
        lista cria um grupo novo. Em branco, o grupo é deduzido do nome, quando possível.
      </Text>
      <PathogenSearch
        label="Pertence a"
        placeholder="Gênero, família ou outro grupo"
        data-autofocus
        category={type}
        value={parent}
        error={problem}
        onChange={(name) => {
          setParent(name)
          if (name !== parent) save.reset()
        }}
      />
    </FormDialog>
  )
}
