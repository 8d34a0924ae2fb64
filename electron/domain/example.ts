/** The administrator of the fictitious example database. It exists in no other database, so its password is no secret. */
export const EXAMPLE_ACCOUNT = {
  email: 'administracao@exemplo.invalid',
  password: 'Exemplo@2024',
  name: 'Administração (exemplo)',
} as const

/** Its other account, which has the same password. */
export const EXAMPLE_PARTNER_EMAIL = 'equipe.parceira@exemplo.invalid'
