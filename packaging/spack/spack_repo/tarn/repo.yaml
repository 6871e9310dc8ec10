repo:
  namespace: tarn
  api: v2.0
