anima_test(stage anima_asset)
