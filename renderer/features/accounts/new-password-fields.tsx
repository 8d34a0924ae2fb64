import { PasswordInput } from '@mantine/core'
import type { GetInputPropsReturnType } from '@mantine/form'
import { confirmationProblem, newPasswordSchema } from '../../../electron/domain/accounts/schemas.ts'
import { PASSWORD_RULE } from '../../../electron/domain/passwords.ts'

export const NO_NEW_PASSWORD = { new_password: '', confirmation: '' }

/** For a form's `validate`. Each rule that the password fails gets a line. */
export const newPasswordRules = {
  new_password: (password: string) =>
    newPasswordSchema
      .safeParse(password)
      .error?.issues.map(({ message }) => message)
      .join('\n'),
  confirmation: (confirmation: string, values: { new_password: string }) =>
    confirmationProblem(values.new_password, confirmation),
}

export function NewPasswordFields({
  inputProps,
}: {
  inputProps: (name: keyof typeof NO_NEW_PASSWORD) => GetInputPropsReturnType
}) {
  return (
    <>
      <PasswordInput
        label="Nova senha"
        description={PASSWORD_RULE}
        styles={{ error: { whiteSpace: 'pre-line', lineHeight: 1.4 } }}
        {...inputProps('new_password')}
      />
      <PasswordInput label="Confirmar nova senha" {...inputProps('confirmation')} />
    </>
  )
}
