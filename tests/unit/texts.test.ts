import { expect, test } from 'vitest'
import { AppError } from '../../electron/domain/app-error.ts'
import { passwordProblems } from '../../electron/domain/passwords.ts'
import { invalid } from '../../electron/server/platform/http/errors.ts'
import { fieldErrors } from '../../renderer/ui/field-errors.ts'

test('errors on one line each end in a stop, and a lone one stays as it is', () => {
  const fields = { password: ['Muito curta', 'Sem número.', 'Sem maiúscula'], email: ['E-mail inválido'] }
  expect(fieldErrors(new AppError('VALIDATION_ERROR', '', { fields }))).toEqual({
    password: 'Muito curta. Sem número. Sem maiúscula.',
    email: 'E-mail inválido',
  })
  expect(invalid(fields).message).toBe('Muito curta. Sem número. Sem maiúscula. E-mail inválido.')
})

test('the password rule lists the special characters, and each of them counts', () => {
  const [message] = passwordProblems('Senha_sem-um1')
  const listed = /entre estes: (.+)$/.exec(message)[1]
  expect([...listed].flatMap((character) => passwordProblems(`Abcdefg1${character}`))).toEqual([])
})
