const SPECIAL_CHARACTERS = '!@#$%^&*(),.?":{}|<>'

export const PASSWORD_RULE = `Pelo menos 8 caracteres, com número, letra maiúscula, letra minúscula e um destes: ${SPECIAL_CHARACTERS}`

const RULES: readonly (readonly [RegExp, string])[] = [
  [/^.{8,}$/su, 'A senha deve ter pelo menos 8 caracteres'],
  [/\d/, 'A senha deve conter pelo menos um número'],
  [/\p{Lu}/u, 'A senha deve conter pelo menos uma letra maiúscula'],
  [/\p{Ll}/u, 'A senha deve conter pelo menos uma letra minúscula'],
  [
    new RegExp(`[${SPECIAL_CHARACTERS}]`),
    `A senha deve conter pelo menos um caractere especial, entre estes: ${SPECIAL_CHARACTERS}`,
  ],
]

/** One message for each rule that a new password fails. */
export function passwordProblems(password: string): string[] {
  return RULES.filter(([pattern]) => !pattern.test(password)).map(([, message]) => message)
}
