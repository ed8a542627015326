name: blackjack
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python$python
  - pip
  - pip:
      - --requirement requirements.txt
