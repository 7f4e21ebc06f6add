// Gives commander the types that follow from each option's declaration, at no cost when it runs.
declare module 'commander' {
  export * from '@commander-js/extra-typings';
}
