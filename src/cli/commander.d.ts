// Gives commander the types that follow from each option's declaration, at no run-time cost.
declare module 'commander' {
  export * from '@commander-js/extra-typings';
}
