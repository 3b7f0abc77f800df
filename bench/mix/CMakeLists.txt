anima_bench(mix anima_asset)
